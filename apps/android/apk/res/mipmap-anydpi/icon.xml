<?xml version="1.0" encoding="utf-8"?>
<adaptive-icon xmlns:android="http://schemas.android.com/apk/res/android">
  <background android:drawable="@color/icon" />
  <foreground android:drawable="@drawable/mark" />
  <monochrome android:drawable="@drawable/mark" />
</adaptive-icon>
