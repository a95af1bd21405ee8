<?xml version="1.0" encoding="utf-8"?>
<FrameLayout xmlns:android="http://schemas.android.com/apk/res/android"
  android:layout_width="match_parent" android:layout_height="match_parent">
  <WebView android:id="@+id/page"
    android:layout_width="match_parent" android:layout_height="match_parent" android:visibility="invisible" />
  <ScrollView android:id="@+id/status"
    android:layout_width="match_parent" android:layout_height="match_parent" android:fillViewport="true">
    <LinearLayout
      android:layout_width="match_parent" android:layout_height="wrap_content"
      android:gravity="center" android:orientation="vertical" android:padding="24dp">
      <ProgressBar android:id="@+id/spinner"
        android:layout_width="wrap_content" android:layout_height="wrap_content" />
      <TextView android:id="@+id/message"
        android:layout_width="wrap_content" android:layout_height="wrap_content" android:layout_marginVertical="16dp"
        android:accessibilityLiveRegion="polite" android:textAppearance="?android:textAppearanceMedium"
        android:textColor="?android:textColorPrimary" />
      <TextView android:id="@+id/detail"
        android:layout_width="match_parent" android:layout_height="wrap_content" android:layout_marginBottom="16dp"
        android:background="#22888888" android:fontFamily="monospace" android:padding="12dp"
        android:textColor="?android:textColorPrimary" android:textIsSelectable="true" />
      <Button android:id="@+id/mend" style="@android:style/Widget.Material.Button.Colored"
        android:layout_width="match_parent" android:layout_height="56dp" android:textAllCaps="false" />
      <Button android:id="@+id/retry" style="@android:style/Widget.Material.Button.Borderless.Colored"
        android:layout_width="match_parent" android:layout_height="56dp" android:text="@string/retry"
        android:textAllCaps="false" />
    </LinearLayout>
  </ScrollView>
</FrameLayout>
