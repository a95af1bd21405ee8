<?xml version="1.0" encoding="utf-8"?>
<!-- The web app's icon, shrunk into the circle that every launcher shows. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
  android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
  <group android:scaleX="0.55" android:scaleY="0.55" android:translateX="26.5" android:translateY="24.5">
    <path android:strokeColor="#8d93c4" android:strokeWidth="2"
      android:pathData="M68,24L52,46L30,52L22,90L44,86L52,46M68,24L48,16L52,46" />
    <path android:strokeColor="#f3efe4" android:strokeWidth="7" android:strokeLineCap="round"
      android:pathData="M52,46h0.1M30,52h0.1M22,90h0.1M44,86h0.1M48,16h0.1" />
    <path android:fillColor="#edc676" android:pathData="M68,6q2,16 18,18q-16,2 -18,18q-2,-16 -18,-18q16,-2 18,-18z" />
  </group>
</vector>
