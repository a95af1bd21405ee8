<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="app.lyra.shell">
  <uses-permission android:name="android.permission.INTERNET" />
  <uses-permission android:name="com.termux.permission.RUN_COMMAND" />
  <queries>
    <package android:name="com.termux" />
  </queries>

  <application
    android:allowBackup="false"
    android:icon="@mipmap/icon"
    android:label="Lyra"
    android:networkSecurityConfig="@xml/network"
    android:supportsRtl="true"
    android:theme="@style/Lyra">
    <activity
      android:name=".MainActivity"
      android:configChanges="orientation|screenSize|smallestScreenSize|screenLayout|keyboard|keyboardHidden"
      android:exported="true"
      android:launchMode="singleTask"
      android:windowSoftInputMode="adjustResize">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
      <intent-filter>
        <action android:name="android.intent.action.SEND" />
        <action android:name="android.intent.action.SEND_MULTIPLE" />
        <category android:name="android.intent.category.DEFAULT" />
        <data android:mimeType="*/*" />
      </intent-filter>
      <intent-filter>
        <action android:name="android.intent.action.ASSIST" />
        <category android:name="android.intent.category.DEFAULT" />
      </intent-filter>
    </activity>
    <activity-alias
      android:name=".ScriptShortcut"
      android:exported="false"
      android:targetActivity=".MainActivity" />
    <provider
      android:name=".SharedFiles"
      android:authorities="app.lyra.shell.files"
      android:exported="false"
      android:grantUriPermissions="true" />
  </application>
</manifest>
