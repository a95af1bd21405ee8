<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="starting">正在启动 Lyra…</string>
  <string name="no_termux">Lyra 在 Termux 中运行，但尚未安装 Termux。请从 F-Droid 安装，并打开一次。</string>
  <string name="no_permission">要启动 Lyra，本应用需要“在 Termux 环境中运行命令”权限。</string>
  <string name="permission_refused">请在“权限”的“其他权限”中允许“Run commands in Termux environment”。如果没有这一项，请从 F-Droid 安装 Termux，再重新安装本应用。</string>
  <string name="external_apps_off">Termux 还不允许其他应用运行命令。请把下面的命令粘贴到 Termux 中运行，然后返回。</string>
  <string name="no_lyra">Termux 中尚未安装 Lyra。请按 README 安装，直到能在 Termux 中运行“lyra --version”。</string>
  <string name="failed">Lyra 启动失败。可在 Termux 中运行“lyra doctor”查看原因。</string>
  <string name="no_answer">Lyra 没有响应。请打开一次 Termux，在电池设置中允许它后台运行，并确认 ~/.termux/termux.properties 中有 allow-external-apps=true。</string>
  <string name="get_termux">获取 Termux</string>
  <string name="allow">允许</string>
  <string name="open_settings">打开设置</string>
  <string name="copy_and_open_termux">复制并打开 Termux</string>
  <string name="open_termux">打开 Termux</string>
  <string name="retry">重试</string>
  <string name="no_app">没有可以打开它的应用。</string>
  <string name="share_cut">部分内容无法读取，或超出 %1$d 个文件、%2$d MiB 的上限，已略去。</string>
  <string name="saved">已保存。</string>
  <string name="download_failed">文件未能完整复制。请检查剩余空间后重试。</string>
</resources>
