<?xml version="1.0" encoding="UTF-8"?>
<!-- Maven only fetches these. build.mjs does the building. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>app.lyra</groupId>
  <artifactId>shell</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <!-- Android 8, the oldest that the app runs on, so that javac refuses anything newer. -->
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>8.0.0_r4-robolectric-r1</version>
    </dependency>
    <dependency>
      <groupId>com.jakewharton.android.repackaged</groupId>
      <artifactId>dalvik-dx</artifactId>
      <version>16.0.1</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>test</id>
      <dependencies>
        <dependency>
          <groupId>org.robolectric</groupId>
          <artifactId>robolectric</artifactId>
          <version>4.14.1</version>
        </dependency>
        <dependency>
          <groupId>org.robolectric</groupId>
          <artifactId>android-all-instrumented</artifactId>
          <version>15-robolectric-12650502-i7</version>
        </dependency>
        <dependency>
          <groupId>junit</groupId>
          <artifactId>junit</artifactId>
          <version>4.13.2</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>
</project>
