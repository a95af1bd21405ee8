<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="starting">Starting Lyra…</string>
  <string name="no_termux">Lyra runs inside Termux, which is not installed. Get it from F-Droid, and open it once.</string>
  <string name="no_permission">To start Lyra, this app needs the permission “Run commands in Termux environment”.</string>
  <string name="permission_refused">Allow “Run commands in Termux environment” under Permissions, Additional permissions. If it is not listed, install Termux from F-Droid, then install this app again.</string>
  <string name="external_apps_off">Termux does not let other apps start commands yet. Paste this into Termux, then come back.</string>
  <string name="no_lyra">Lyra is not installed in Termux. Install it as its README says, until “lyra --version” works there.</string>
  <string name="failed">Lyra could not start. Running “lyra doctor” in Termux may say more.</string>
  <string name="no_answer">Lyra does not answer. Open Termux once, let it run in the background in its battery settings, and check that ~/.termux/termux.properties has allow-external-apps=true.</string>
  <string name="get_termux">Get Termux</string>
  <string name="allow">Allow</string>
  <string name="open_settings">Open settings</string>
  <string name="copy_and_open_termux">Copy and open Termux</string>
  <string name="open_termux">Open Termux</string>
  <string name="retry">Try again</string>
  <string name="no_app">No app can open this.</string>
  <string name="share_cut">Some of it was unreadable or over the limit of %1$d files and %2$d MiB, and was left out.</string>
  <string name="saved">Saved.</string>
  <string name="download_failed">The file could not be copied whole. Check the free space, and try again.</string>
</resources>
