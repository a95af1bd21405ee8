export const commands = {
  locally: "在本机",
  "Install one in Termux: proot-distro install debian": "请在 Termux 中安装：proot-distro install debian",
  "proot-distro is not installed. In Termux: pkg install proot-distro && proot-distro install debian":
    "尚未安装 proot-distro。请在 Termux 中运行：pkg install proot-distro && proot-distro install debian",
  "in {} (PRoot)": "在 {}（PRoot）里",
  "This device is not rooted, or root is hidden from Termux. Allow Termux in Magisk or KernelSU, or do without root.":
    "此设备没有 Root，或对 Termux 隐藏了 Root。请在 Magisk 或 KernelSU 中允许 Termux，或不使用 Root。",
  "as root": "以 Root 身份",
  'Under "Use Shizuku in terminal apps", export the two files. Move them to $PREFIX/bin, and run: chmod +x $PREFIX/bin/rish':
    "在“在终端应用中使用 Shizuku”中导出两个文件，把它们移到 $PREFIX/bin，然后运行：chmod +x $PREFIX/bin/rish",
  "If Shizuku looks granted but fails, as after a restart or long disuse: revoke Termux (Lyra's terminal) in Shizuku, start Shizuku again, grant it again, and restart Termux.":
    "如果 Shizuku 看似已授权却仍失败（如重启或长期未用之后）：请在 Shizuku 中撤销对 Termux（Lyra 的终端）的授权，重新启动 Shizuku，再次授权，然后重启 Termux。",
  "rish is missing. Install and start the Shizuku app.": "缺少 rish。请安装并启动 Shizuku 应用。",
  "{} said: {}.": "{} 的输出：{}。",
  "{} gave no answer.": "{} 没有响应。",
  "No answer came {} in {} s.": "{}运行的命令在 {} 秒内没有响应。",
  "The shell did not start. {} Check that bash or sh is on the PATH.":
    "Shell 未能启动。{}请检查 PATH 中是否有 bash 或 sh。",
  "{} did not start. {} Try it in Termux: proot-distro login {}":
    "{} 未能启动。{}请在 Termux 中试试：proot-distro login {}",
  "Root was not granted. {} Allow Termux in Magisk or KernelSU, and answer its prompt.":
    "未获得 Root 权限。{}请在 Magisk 或 KernelSU 中允许 Termux，并回应其提示。",
  "Shizuku did not run the command. {} {}": "Shizuku 没有运行该命令。{}{}",
  "Open the Shizuku app and start it. {}": "请打开 Shizuku 应用并启动它。{}",
  "Update Shizuku. {}": "请更新 Shizuku。{}",
  "Allow Termux in Shizuku. {}": "请在 Shizuku 中允许 Termux。{}",
  "rish waits only 5 s, even while Shizuku's prompt is open. Allow Termux there and try again. If no prompt came, open Shizuku and set its battery use to Unrestricted.":
    "即使 Shizuku 的提示还开着，rish 也只等待 5 秒。请在提示中允许 Termux 后重试。如果没有出现提示，请打开 Shizuku，并把它的电池用量设为“无限制”。",
  "Replace PKG with com.termux in the rish file.": "请把 rish 文件中的 PKG 替换为 com.termux。",
  "Shizuku hands back output through shared storage. Check that Lyra's storage setting names it.":
    "Shizuku 通过共享存储传回输出。请检查 Lyra 的存储设置是否指向它。",
  "through Shizuku": "通过 Shizuku",
  "Shizuku hands back output through {}, which cannot be written. Run termux-setup-storage.":
    "Shizuku 通过 {} 传回输出，但该位置无法写入。请运行 termux-setup-storage。",
  "in {}": "在 {} 中",
  "{}, in {}": "{}，在 {} 中",
  "Start a job {}: {}": "{}启动后台任务：{}",
  "Run {}: {}": "{}运行：{}",
  "{} … ({} lines)": "{} …（共 {} 行）",
  "Read the phone's {}": "读取手机的{}",
  "Installed apps can be listed only on Android.": "只有在 Android 上才能列出已安装的应用。",
  location: "位置",
  "installed apps": "已安装的应用",
  "Run this through adb, Shizuku or root:": "请通过 adb、Shizuku 或 Root 运行：",
  'In Developer options, turn on "Disable child process restrictions".': "请在开发者选项中打开“停止限制子进程”。",
  "{} settings put global {} false": "{}settings put global {} false",
  "{} device_config set_sync_disabled_for_tests persistent; device_config put {} 2147483647":
    "{}device_config set_sync_disabled_for_tests persistent; device_config put {} 2147483647",
  "its limit is lifted, though Android 12.0 can still end a busy process":
    "数量限制已解除，但 Android 12.0 仍可能结束繁忙的进程",
  off: "关",
  "On, so it may kill Lyra or a job. {}": "已开启，可能会终止 Lyra 或后台任务。{}",
  "Its state cannot be read. If Lyra or a job ends with signal 9: {}":
    "无法读取其状态。如果 Lyra 或后台任务因信号 9 而结束：{}",
  "Let Lyra read and drive the screen for {} min: {}": "允许 Lyra 读取并操作屏幕 {} 分钟：{}",
  "Purpose: {}\n\nFor {} min Lyra can see, tap and type in any other app without asking again, and what it sees goes to the model. Typing may replace what is on the clipboard.":
    "目的：{}\n\n在 {} 分钟内，Lyra 可以在任何其他应用中查看、点按和输入，不再询问；它看到的内容会发给模型。输入文字可能会覆盖剪贴板。",
  "runs a download as a program": "会把下载的内容当作程序运行",
  "Every command only reads": "所有命令都只读取",
  "The script {}": "此脚本{}",
  "has more risky commands than can be checked": "包含的危险命令太多，无法逐一检查",
  "{}, and may reach all of /, home, shared storage or a system folder":
    "{}，可能波及整个 /、主目录、共享存储或系统文件夹",
  "{} if a value in it is empty": "{}（若其中某个值为空）",
  "can halt the system": "可能使系统停机",
  "deletes many files": "会删除大量文件",
  "discards work or rewrites history": "会丢弃改动或改写历史",
  "uninstalls software or erases its data": "会卸载软件或清除其数据",
  "formats or erases a disk": "会格式化或擦除磁盘",
  "writes to a block device": "会写入块设备",
  "erases files for good": "会永久擦除文件",
  "moves files away": "会移走文件",
  "changes modes or owners": "会更改权限或所有者",
  "deletes every scheduled job": "会删除所有定时作业",
  "stops the system": "会关闭或重启系统",
  "sends a message or makes a call, which cannot be taken back": "会发送消息或拨打电话，无法撤回",
  "uses the camera or the microphone": "会使用相机或麦克风",
  "deletes a file or a whole folder for good": "会永久删除文件或整个文件夹",
  "deletes a key for good": "会永久删除密钥",
  "replaces everything in $PREFIX": "会替换 $PREFIX 中的全部内容",
  "deletes everything in $PREFIX": "会删除 $PREFIX 中的全部内容",
  "Stop {}{}: {}": "停止 {}{}：{}",
  ", as root": "（以 Root 身份）",
  "su runs as user {}, not as root.": "su 以用户 {} 运行，而不是 Root。",
  "runs scripts as user {}": "能以用户 {} 运行脚本",
  "A test script came back changed: {}. Check what the shell's start-up files print.":
    "测试脚本的输出被改变了：{}。请检查 shell 的启动文件输出了什么。",
  "No Linux is installed. {}": "尚未安装 Linux。{}",
  "Not tried, since that can raise a root prompt.": "未测试，因为可能会弹出 Root 授权提示。",
  answers: "有响应",
};
