/** Tools' own questions, and notifications. */
export const asking = {
  "This needs a key or password, which can be typed only in a chat or in Lyra's settings.":
    "这需要密钥或密码，只能在对话或 Lyra 的设置中输入。",
  "Nothing was typed, so nothing was added.": "没有输入内容，因此没有添加。",
  "{} for the MCP server {}": "MCP 服务器 {2} 的 {1}",
  "There is already an account {}. Pick another name.": "已有名为 {} 的账号。请换一个名称。",
  "The password for {}": "{} 的密码",
  "Lyra does not know the {} of {}. Is this your server's?\n{}": "Lyra 不认识 {2} 的{1}。这是你的服务器的吗？\n{3}",
  "Trust it": "信任",
  No: "否",
  "Use an app password, made in the account's security settings.": "请使用应用专用密码，可在账号的安全设置中生成。",
  "Turn on IMAP in the mailbox's settings first.": "请先在邮箱设置中开启 IMAP。",
  "Turn on IMAP/SMTP in the mailbox's settings, and use the authorisation code (授权码) that it gives.":
    "请在邮箱设置中开启 IMAP/SMTP，并使用它给出的授权码。",
  "Password for {}": "{} 的密码",
  'Type it for the field "{}".': "请输入要填进“{}”一栏的内容。",
  "Stay signed in to {} in later conversations? Its cookies would be kept on this device until you have them forgotten.":
    "在以后的对话中保持登录 {} 吗？它的 Cookie 会保存在本机，直到你将其清除。",
  "Stay signed in": "保持登录",
  "Only this time": "仅此一次",
  Reject: "拒绝",
  "{} needs your approval": "{} 需要你批准",
  "Lyra's automatic backup failed": "Lyra 自动备份失败",
  "{}: finished": "{}：已完成",
  "{}: failed": "{}：失败",
  "{}: cancelled": "{}：已取消",
  "{}: did not finish": "{}：未完成",
  "This task is read-only.": "这个任务只能读取，不能更改。",
  "Not run: the request expired, as nobody answered in time.": "未运行：没有人及时回应，请求已过期。",
  "{} was not approved as part of {}.": "批准 {2} 时并未包含 {1}。",
  "This could write the mask over a real key or password.": "这可能会用掩码覆盖真实的密钥或密码。",
  "This would replace a real key or password{} with its mask.": "这会把真实的密钥或密码{}替换成掩码。",
  "Nothing was changed: the audit log could not be written. {}": "没有做任何更改：无法写入审计日志。{}",
  "Nothing was changed: the audit log could not be written ({}). Free some space.":
    "没有做任何更改：无法写入审计日志（{}）。请释放一些空间。",
};
