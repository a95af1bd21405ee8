<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="page">#11142a</color>
  <color name="accent">#edc676</color>
  <bool name="light">false</bool>
  <style name="Base" parent="android:Theme.Material.NoActionBar" />
</resources>
