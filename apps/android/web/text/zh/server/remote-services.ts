export const remoteServices = {
  "This account URL cannot have that ? or # part. In a name, write %3F or %23.":
    "账号地址不能带这样的 ? 或 # 部分。名称中的这两个字符请写成 %3F 或 %23。",
  "An account URL cannot hold a line break or another control character.": "账号地址不能包含换行或其他控制字符。",
  "No SSH account.": "没有 SSH 账号。",
  "No email account.": "没有邮箱账号。",
  "No WebDAV account.": "没有 WebDAV 账号。",
  "No FTP or SFTP account.": "没有 FTP 或 SFTP 账号。",
  "That is not an account URL. Write scheme://user@host[:port][/folder], where the scheme is ssh, sftp, ftp, ftps, dav, davs, imap or imaps.":
    "这不是账号地址。请写成 协议://用户@主机[:端口][/文件夹]，协议可以是 ssh、sftp、ftp、ftps、dav、davs、imap 或 imaps。",
  "Use one of: {}.": "请使用以下之一：{}。",
  'There is no {} account "{}". {}': "没有名为“{2}”的 {1} 账号。{3}",
  "The account {} was imported and is not trusted yet.": "账号 {} 是导入的，尚未受信任，需要你先测试。",
  "A mail account's URL is imaps:// or imap://. Give the SMTP one beside it.":
    "邮箱账号的地址应以 imaps:// 或 imap:// 开头，SMTP 地址请另外填写。",
  "{} {} with an attachment (about {}) of {}": "用邮件 {4} 的附件（约 {3}）{1} {2}",
  Replace: "替换",
  read: "已读",
  unread: "未读",
  flagged: "已加旗标",
  "not flagged": "无旗标",
  "{} messages": "{} 封邮件",
  '{} from {}, such as "{}"': "{} 封来自 {}，例如“{}”",
  "{} from other senders": "{} 封来自其他发件人",
  "Left out, as {} has no such uid: {}": "{} 中没有这些 uid，已略过：{}",
  "Move {} to {} ({}, from {})": "把 {}移到 {}（{}，原在 {}）",
  "Now in {}: {}": "现在位于 {}：{}",
  "Marked {} as {}": "已把 {} 标为{}",
  "The folder {} is gone. Nothing was changed.": "文件夹 {} 已不存在，未做任何更改。",
  "The folder {} is new.": "将新建文件夹 {}。",
  "The provider may empty this folder after some days.": "邮件服务商可能会在一段时间后清空这个文件夹。",
  "On Gmail this only adds a label: the messages keep their others.":
    "在 Gmail 上这只会添加一个标签，邮件原有的标签不变。",
  "The messages in {} were renumbered meanwhile. List them again.": "{} 中的邮件在此期间被重新编号，请重新列出。",
  "Nothing was changed, since {} left {} meanwhile. List it again.":
    "{} 在此期间已不在 {} 中，因此未做任何更改。请重新列出。",
  "The server lets nothing in {} be changed.": "服务器不允许更改 {} 中的内容。",
  "The server did not make the folder {}.": "服务器没有创建文件夹 {}。",
  "This server cannot remove single messages. The originals stay in {}, marked as deleted, until a mail program clears them.":
    "这台服务器无法单独移除邮件。原邮件会留在 {} 中并标为已删除，直到某个邮件程序将其清除。",
  "That was done in the mailbox {}, and the account {} is now {}.": "这项改动是在邮箱 {} 中做的，而账号 {} 现在是 {}。",
  "a message": "一封邮件",
  "The move stopped part of the way: {} {}": "移动中途停止：{} {}",
  "{} of {} messages had reached {}.": "{2} 封邮件中已有 {1} 封到达 {3}。",
  "Some of the messages may have reached {}.": "部分邮件可能已经到达 {}。",
  "Move email between folders, the trash included, in the account {}": "在账号 {} 的文件夹之间移动邮件，包括移到已删除",
  "Outlook, Hotmail, Live and MSN mail cannot be added: Microsoft accepts only its own sign-in (OAuth), which Lyra lacks, and no password or app password. Forward that mail to another provider, and add that account.":
    "无法添加 Outlook、Hotmail、Live 和 MSN 邮箱：微软只接受它自己的登录方式（OAuth），不接受密码或应用密码，而 Lyra 不支持 OAuth。请把邮件转发到其他服务商，再添加那个账号。",
  "Mark {} as {} ({}, {})": "把 {}标为{}（{}，{}）",
  "{} closed the connection: {}": "{} 关闭了连接：{}",
  "{} refused: {}": "{} 拒绝了请求：{}",
  From: "发件人",
  To: "收件人",
  Cc: "抄送",
  Bcc: "密送",
  "Subject: {}": "主题：{}",
  "(none)": "（无）",
  "In reply to: {}": "回复：{}",
  "Attachment: {} ({})": "附件：{}（{}）",
  "HTML version:\n{}": "HTML 版本：\n{}",
  '"{}" from {}': "“{}”（发件人：{}）",
  "an unknown sender": "未知",
  'Save the draft "{}" in {}': "在 {2} 中保存草稿“{1}”",
  'Send "{}" to {}{}': "把邮件“{}”发给 {}{}",
  "The account {} has no SMTP server, so it cannot send. Save a draft, or have the user add it again with --smtp.":
    "账号 {} 没有 SMTP 服务器，无法发信。请为它补上 SMTP 地址。",
  "{} offers no encryption, so the password was not sent. The account can be added again with {}s://, or with its URL ending in ?tls=off to send the password unencrypted.":
    "{} 不提供加密，所以没有发送密码。请改用 {}s://，或在地址末尾加上 ?tls=off 以明文发送密码。",
  "has changed: {} was trusted, and it is now {}. Someone may be posing as the server":
    "已改变：原先信任的是 {}，现在是 {}。可能有人在冒充该服务器",
  'No single folder is named "{}". Use one of: {}': "找不到唯一名为“{}”的邮件文件夹。请从中选一个：{}",
  "is not trusted{}: {}": "不受信任{}：{}",
  "The {} of {} {}. Nothing was sent.": "{2} 的{1}{3}。没有发送任何内容。只有你才能信任它。",
  certificate: "证书",
  "host key": "主机密钥",
  "{} refused the login{}{}: the user name, password or key is wrong.": "{} 拒绝了{}登录{}：用户名、密码或密钥有误。",
  " of {}": " {} 的",
  "Timed out: {} did not answer. Check the network, and that this is the right port for the protocol.":
    "超时：{} 没有响应。请检查网络，以及端口是否与协议相符。",
  "This device's disk is full. Free some space and try again.": "本设备的磁盘已满。请释放一些空间后重试。",
  "Another program took a message out of the folder just then.": "恰在此时，另一个程序从该文件夹中取走了一封邮件。",
  "The connection to {} was lost during an upload. Check the network, and the server's free space.":
    "上传时与 {} 的连接断开。请检查网络和服务器的剩余空间。",
  "The connection to {} was lost: it closed unexpectedly. Check the network.": "与 {} 的连接意外断开，请检查网络。",
  "{} refused the connection. Check the port, and that the server is running.":
    "{} 拒绝连接。请检查端口，以及服务器是否在运行。",
  "The host name {} was not found. Check its spelling and the network.": "找不到主机 {}。请检查拼写和网络。",
  "{} is unreachable from here. Check the network or VPN.": "从这里无法访问 {}。请检查网络或 VPN。",
  "{} does not speak TLS on that port. Check the URL's scheme and port.":
    "{} 的这个端口不支持 TLS。请检查地址中的协议和端口。",
  "Download {}:{}{} to {}{}": "把 {}:{}{} 下载到 {}{}",
  ", replacing it": "，替换原文件",
  ", replacing the file there{} for good": "，永久替换那里的文件{}",
  "Upload {}{} to {}:{}{}": "把 {}{} 上传到 {}:{}{}",
  "That is more than one plain command. Give only the one that starts the server.":
    "这不止一条简单命令。请只填写启动服务器的那一条。",
  "That names no program. Give a command, a URL or mcpServers JSON.":
    "其中没有指明程序。请填写命令、网址或 mcpServers JSON。",
  "The MCP server {} {}": "MCP 服务器 {} {}",
  "cannot be reached: {}": "无法连接：{}",
  "It needs a sign-in, or to be added again with the header that holds its key.{}":
    "需要先登录，或带上含密钥的请求头重新添加。{}",
  "Check its URL; if it has just restarted, call again.": "请检查它的网址；如果它刚刚重启，请重试。",
  "refused the request with HTTP {} ({}). {}": "拒绝了请求，HTTP {}（{}）。{}",
  "Its curly quotes must be straight ones": "请把弯引号换成直引号",
  "Check its quotes, commas and braces": "请检查引号、逗号和花括号",
  "That is not valid JSON. {}.": "这不是有效的 JSON：{}。",
  'The server "{}" {}.': "服务器“{}”{}。",
  "has an invalid {}": "的 {} 无效",
  entry: "配置",
  "A quote in that command is not closed. Close it.": "命令中有引号没有闭合，请补上。",
  "A variable in that command is not whole. Check its braces.": "命令中的变量不完整，请检查花括号。",
  "Start the address with https:// or http://, and leave out any spaces.":
    "地址应以 https:// 或 http:// 开头，且不能含空格。",
  "Put the real value in the place of {}. {}": "请把 {} 换成真实的值。{}",
  "It stands for a whole value, so no part of that can be changed alone.": "它代表整个值，不能只改其中一部分。",
  "None is stored for this server.": "此服务器没有保存过它。",
  "A saved value goes only to the host or program that it was given for.": "已保存的值只会交给当初指定的主机或程序。",
  'has neither a "command" nor a "url"': '既没有 "command" 也没有 "url"',
  "That server has no name. Give one before the JSON.": "该服务器没有名称，请为它填写一个。",
  'That JSON has no enabled server. It should look like {"mcpServers": {"name": {"command": …}}}.':
    '这段 JSON 中没有已启用的服务器。它应当形如 {"mcpServers": {"name": {"command": …}}}。',
  "That JSON has several servers. Leave out the name.": "这段 JSON 中有多个服务器，请不要填写名称。",
  "{}, or the folder {}, does not exist": "{} 或文件夹 {} 不存在",
  "The MCP server {} could not start: {}. Check its command.": "MCP 服务器 {} 无法启动：{}。请检查它的命令。",
  "The MCP server {} did not get ready, and its command or URL may need mending. {}":
    "MCP 服务器 {} 未能就绪，它的命令或网址可能有误。{}",
  "The MCP server {} gave no result. {}": "MCP 服务器 {} 没有返回结果。{}",
  "{} The call may have taken effect: check before repeating it.": "{}这次调用可能已经生效，重试前请先确认。",
  "It can be called again.": "可以重试。",
  "It was told to stop, but may have acted: check before repeating it.":
    "已通知它停止，但它可能已经执行，重试前请先确认。",
  "Cancelled. The server was told to stop, but may have acted already.": "已取消。已通知服务器停止，但它可能已经执行。",
  "Not signed in to {}: it was cancelled.": "未登录 {}：已取消。",
  "Not signed in to {}: nobody finished it in time. Start again.": "未登录 {}：没有及时完成。请重新开始。",
  "If it has no OAuth, or takes only clients that it knows, add it again with its key in a header.":
    "如果它不支持 OAuth，或只接受已登记的客户端，请把密钥写在请求头中重新添加。",
  "Not signed in to {}: access was denied. Start again to allow it.": "未登录 {}：访问被拒绝。如需允许，请重新开始。",
  "Could not sign in to {}: {}. {}": "无法登录 {}：{}。{}",
  "Call {} on the MCP server {}": "调用 MCP 服务器 {2} 的 {1}",
  "That is a public key. Give the private one: the file without .pub.":
    "这是公钥。请提供私钥，即不带 .pub 的那个文件。",
  "The private key's passphrase is {}.": "私钥的口令{}。",
  wrong: "有误",
  missing: "未填写",
  "The private key cannot be read. Rewrite it in OpenSSH's format: ssh-keygen -p -f FILE":
    "无法读取私钥。请把它转成 OpenSSH 格式：ssh-keygen -p -f FILE",
  "Run on {} ({}@{}){}: {}{}": "在 {}（{}@{}）上运行{}：{}{}",
  " in {}": "，目录为 {}",
  "{} offers no TLS ({}), so no password was sent. ftp:// works unencrypted.":
    "{} 不提供 TLS（{}），所以没有发送密码。ftp:// 可以使用，但不加密。",
  "The server's data port {} cannot be reached. Its passive ports must be open in the firewall.":
    "无法连接服务器的数据端口 {}。防火墙需要开放它的被动模式端口。",
  "{} offers no SFTP ({}). Turn it on there, or use ssh_exec.":
    "{} 不提供 SFTP（{}）。请在服务器上开启，或改用 SSH 命令。",
  "{} is busy or limits requests (HTTP {}). Try later.": "{} 正忙或限制了请求（HTTP {}），请稍后再试。",
  "{} redirects to {}, which wants a login. The password goes only to the account's own address. If that is the server's new one, the account can be added again with it.":
    "{} 重定向到了要求登录的 {}。密码只会发给账号自己的地址。如果那是服务器的新地址，请用它重新添加账号。",
  "{} is not a WebDAV folder (HTTP {}). Check the URL's path.":
    "{} 不是 WebDAV 文件夹（HTTP {}）。请检查地址中的路径。",
  "Cannot listen on port {} for the sign-in: {}. Free it, or name another.":
    "无法监听登录所需的端口 {}：{}。请释放它，或指定另一个。",
  "With a client that it knows: lyra mcp login {} --client-id ID":
    "使用它认可的客户端：lyra mcp login {} --client-id ID",
};
