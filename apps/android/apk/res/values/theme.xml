<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="page">#f7f4ed</color>
  <color name="accent">#11142a</color>
  <color name="icon">#11142a</color>
  <bool name="light">true</bool>
  <!-- The page's prefers-color-scheme follows this theme. -->
  <style name="Base" parent="android:Theme.Material.Light.NoActionBar" />
  <style name="Lyra" parent="Base">
    <item name="android:colorAccent">@color/accent</item>
    <item name="android:windowBackground">@color/page</item>
    <item name="android:statusBarColor">@color/page</item>
    <item name="android:windowLightStatusBar">@bool/light</item>
  </style>
</resources>
