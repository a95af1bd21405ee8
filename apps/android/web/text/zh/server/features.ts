export const features = {
  "That is neither a URL nor the address of a known mail provider. Write it as ssh://user@host, davs://user@host/path, or imaps://you@example.com@imap.example.com with an SMTP URL.":
    "这既不是网址，也不是已知邮箱服务商的邮箱地址。请写成 ssh://user@host、davs://user@host/path，或 imaps://you@example.com@imap.example.com 并填写 SMTP 地址。",
  "An SMTP URL starts with smtps:// or smtp://, and goes with an imaps:// or imap:// account.":
    "SMTP 地址应以 smtps:// 或 smtp:// 开头，且只能用于 imaps:// 或 imap:// 账号。",
  '"{}" cannot be an id. Use one word of letters, digits and . _ - @':
    "“{}”不能用作名称。请用一个由文字、数字和 . _ - @ 组成的词。",
  "A private key works only with ssh:// and sftp://.": "私钥只适用于 ssh:// 和 sftp://。",
  "This account needs a user name. Put it in the URL: {}//user@host": "此账号需要用户名。请写在地址中：{}//user@host",
  "The {} of {} was not trusted, so nothing was sent to it or stored.":
    "你没有信任 {2} 的{1}，所以没有向它发送或保存任何内容。",
  'There is no account "{}".': "没有账号“{}”。",
  "The login was cancelled, and nothing is saved.": "登录已取消，没有保存任何内容。",
  "It is not encrypted: the network can read the password and the files.": "连接未加密：网络上的人能看到密码和文件。",
  "Add the account {}": "添加账号 {}",
  "You type its password next, and it goes to that server only.": "接下来由你输入密码，密码只会发给该服务器。",
  "{} starts and loads a page{}.": "{} 能启动并加载页面{}。",
  ", without its sandbox, which it cannot have here": "，但没有沙箱，这里无法启用",
  "{} does not say how it was built. Update it.": "{} 没有报告它的构建方式，请更新它。",
  '{} leaves out instructions that make a model faster on this phone. Lyra builds a faster one after "pkg uninstall llama-cpp" and "{}".{}':
    "{} 没有使用这部手机上能让模型更快的指令。运行“pkg uninstall llama-cpp”和“{}”之后，Lyra 会构建一个更快的版本。{}",
  "{}\nOr take Termux's slower build: pkg install llama-cpp":
    "{}\n也可以改用 Termux 提供的较慢版本：pkg install llama-cpp",
  "{} is a fast build.": "{} 是经过加速的版本。",
  "{} uses no vector instructions, so it writes about a tenth as fast as it could. Put a build from Homebrew or {} on the PATH. Or remove this one, install cmake, make, a C++ compiler and pip, and Lyra will build one.{}":
    "{} 没有使用向量指令，生成速度只有应有的十分之一左右。请把 Homebrew 或 {} 提供的版本放到 PATH 中；或者删除这个版本并安装 cmake、make、C++ 编译器和 pip，Lyra 会自行构建。{}",
  "{} needs {} in {}, where {} is free. Make room, or name a smaller model.":
    "{1} 需要 {2} 空间，而 {3} 只剩 {4}。请腾出空间，或选择更小的模型。",
  "Another Lyra is already downloading this model. Wait for it, or stop it.":
    "另一个 Lyra 已在下载这个模型。请等它完成，或将它停止。",
  "llama-quantize failed. Update llama.cpp, or name a GGUF model.\n{}":
    "llama-quantize 失败。请更新 llama.cpp，或选择 GGUF 模型。\n{}",
  "It has {}.": "它有：{}。",
  "Name the repository alone.": "请只填写仓库名。",
  '{} has no one-file GGUF model "{}". {}': "{} 中没有单文件 GGUF 模型“{}”。{}",
  "{} did not answer with a list of files. Check HF_ENDPOINT.": "{} 没有返回文件列表。请检查 HF_ENDPOINT。",
  "{} has no one-file GGUF model, and Lyra converts only SmolLM2 and SmolLM3. Name a GGUF repository, often {}-GGUF.":
    "{} 中没有单文件 GGUF 模型，而 Lyra 只能转换 SmolLM2 和 SmolLM3。请指定 GGUF 仓库，通常是 {}-GGUF。",
  "This Termux is 32-bit, and llama.cpp is built only for 64-bit ones, so no model can run on this phone. A hosted one will do, or one on another computer.":
    "这个 Termux 是 32 位的，而 llama.cpp 只有 64 位版本，所以这部手机无法运行模型。可以使用在线模型，或另一台电脑上的模型。",
  "llama-server is missing, and so are Homebrew, conda and the tools to build it ({}). Install those, or get it from {} and put it on the PATH.":
    "缺少 llama-server，也没有 Homebrew、conda 或构建它所需的工具（{}）。请安装这些工具，或从 {} 获取它并放到 PATH 中。",
  "llama-server was not installed. Run this yourself: {}\n{}": "未能安装 llama-server。请自行运行：{}\n{}",
  "llama-server cannot start (CANNOT LINK EXECUTABLE), as Termux's libraries are older than it. Run: pkg upgrade":
    "llama-server 无法启动（CANNOT LINK EXECUTABLE），因为 Termux 的库比它旧。请运行：pkg upgrade",
  "This model must be quantised, and llama.cpp's llama-quantize is missing. Put it on the PATH, or name a GGUF model.":
    "此模型需要量化，但缺少 llama.cpp 的 llama-quantize。请把它放到 PATH 中，或选择 GGUF 模型。",
  "llama-server failed: {}": "llama-server 出错：{}",
  "Update llama.cpp, or try another model.": "请更新 llama.cpp，或换一个模型。",
  "Free some memory, then try again.": "请释放一些内存后重试。",
  "{} is missing.": "找不到 {}。",
  "llama-server stopped while loading {} ({}). Update llama.cpp, free some memory, or use another model.":
    "llama-server 在加载 {} 时停止了（{}）。请更新 llama.cpp、释放一些内存，或换一个模型。",
  "it was killed": "被系统终止",
  "{} is not a GGUF model. Name a .gguf file, or download it again.":
    "{} 不是 GGUF 模型。请指定 .gguf 文件，或重新下载。",
  'There is no model file "{}". Name a GGUF file, or a Hugging Face model as owner/name.':
    "没有模型文件“{}”。请指定 GGUF 文件，或以 owner/name 的形式指定 Hugging Face 模型。",
  "{} does not serve {}. Check the name, set HF_ENDPOINT to a mirror, or download a GGUF file and name that.":
    "{} 不提供 {}。请检查名称，把 HF_ENDPOINT 设为镜像站，或下载 GGUF 文件后指定它。",
  "Cannot read and write {} ({}). {}": "无法读写 {}（{}）。{}",
  "{}, {} free": "{}，可用 {}",
  "Take a backup, which saves all that can be read. Then close Lyra, move lyra.db aside with its -wal and -shm files, and import that backup. If you have an earlier one, import it first: it may hold what was lost.":
    "请先做一次备份，保存所有还能读取的内容。然后关闭 Lyra，把 lyra.db 连同它的 -wal 和 -shm 文件移到别处，再导入这份备份。如果有更早的备份，请先导入它，其中可能有已丢失的内容。",
  "{} is damaged ({}).": "{} 已损坏（{}）。",
  '"{}" switches nothing. Use the name of a tool or family.{}': "“{}”不对应任何开关。请使用工具或工具类别的名称。{}",
  "{} on {}-{}": "{}，运行于 {}-{}",
  "Set LYRA_HOME to a private folder.": "请把 LYRA_HOME 设为一个私有文件夹。",
  "{} rows, unbroken": "共 {} 条记录，完整无损",
  "{} Keep {} as evidence, and move it aside to start a new log.":
    "{} 请保留 {} 作为证据，并把它移到别处以开始新的日志。",
  "Run termux-setup-storage, and allow access.": "请运行 termux-setup-storage 并允许访问。",
  "Make it, or name another with --workspace.": "请创建它，或用 --workspace 另行指定。",
  "{} loads on this device": "{} 能在本机加载",
  "{} answers": "{} 有响应",
  "Its tools get what Lyra sends them.": "它的工具会收到 Lyra 发给它们的内容。",
  "This program starts now, with all your rights.": "此程序会立即启动，并拥有你的全部权限。",
  "Add the MCP server {}": "添加 MCP 服务器 {}",
  "\nYou type next: {}": "\n接下来由你输入：{}",
  "Remove the MCP server {}": "移除 MCP 服务器 {}",
  "{}\n\nIts keys and standing rules are forgotten. Undo does not bring it back.":
    "{}\n\n它的密钥和长期规则会被清除，无法通过撤销找回。",
  '"{}" cannot be a name. Use one short word.': "“{}”不能用作名称。请用一个简短的词。",
  "In {}, {} still holds a placeholder. Put the real value in its place.": "{} 的 {} 仍是占位符，请换成真实的值。",
  "The URL of {} must start with https:// or http://.": "{} 的网址必须以 https:// 或 http:// 开头。",
  'A header of {} holds a character that HTTP does not allow. Write it as "Name: value", on one line.':
    "{} 的某个请求头含有 HTTP 不允许的字符。请写成一行“Name: value”。",
  'There is no MCP server "{}".': "没有 MCP 服务器“{}”。",
  "The secrets of {} are not stored ({}). It must be added again.": "{} 的密钥没有保存（{}），需要重新添加。",
  "{} is a program on this device, and has no sign-in. Give its key as a variable.":
    "{} 是本机上的程序，无需登录。请用环境变量提供它的密钥。",
  Memories: "记忆",
  "memory: {}": "记忆：{}",
  "There are {} memories, which is the limit. Delete one first.": "已有 {} 条记忆，达到上限。请先删除一条。",
  'There is no memory "{}". read_memories gives the ids.': "没有记忆“{}”。",
  "A memory takes 1 to {} characters. Write one short fact.": "一条记忆应为 1 到 {} 个字符。请写一件简短的事。",
  '{} memory "{}"': "{}记忆“{}”",
  Save: "保存",
  "Before:\n{}\n\nAfter:\n{}": "修改前：\n{}\n\n修改后：\n{}",
  Change: "修改",
  "This needs an Android phone, with Lyra in Termux.": "需要 Android 手机，且 Lyra 运行在 Termux 中。",
  Schedules: "定时任务",
  "with {}": "使用 {}",
  "switched off": "已停用",
  "without asking it may {}": "可不经询问{}",
  'schedule "{}" ({}): {}': "定时任务“{}”（{}）：{}",
  'What schedule "{}" may do unasked, which only the user\'s own import restores.':
    "定时任务“{}”可不经询问执行的操作（只有你亲自导入才会恢复）。",
  'allow.tools: there is no tool "{}".': "没有工具“{}”。",
  'Stop the run of scheduled task "{}"': "停止定时任务“{}”的本次运行",
  "Use the model {}": "使用模型 {}",
  "From the next message on, conversations go to {} at {}.": "从下一条消息起，对话会发给 {}（位于 {}）。",
  "this device": "本机",
  "Switch {} on": "开启 {}",
  "Switch {} off": "关闭 {}",
  "skill {}: {}": "技能 {}：{}",
  Skills: "技能",
  "Skills with no readable SKILL.md": "SKILL.md 无法读取的技能",
  "Add the skill {}": "添加技能 {}",
  "Lyra will follow this in later conversations.\n\n{}": "Lyra 会在以后的对话中遵循以下内容。\n\n{}",
  "Remove the skill {}": "移除技能 {}",
  "{}\n\nLyra's copy of it is deleted. Undo does not bring it back.":
    "{}\n\nLyra 保存的副本会被删除，无法通过撤销找回。",
  "A skill's id is not a path. Give the id alone.": "技能的标识不是路径，请只填写标识。",
  "{} is not a skill. It needs a SKILL.md of its own, saved as UTF-8.":
    "{} 不是技能。它需要有自己的 SKILL.md，并以 UTF-8 保存。",
  "The skills are: {}": "现有技能：{}",
  "None is installed.{}": "尚未安装任何技能。{}",
  'There is no skill "{}". {}': "没有技能“{}”。{}",
  '{} of the skill "{}", outside its SKILL.md\'s folder': "技能“{2}”中位于 SKILL.md 所在文件夹之外的 {1}",
  "{} files or {}": "{} 个文件或 {}",
  "{} holds more than {}. Name the folder of one skill.": "{} 的内容超过了 {}。请只选择一个技能的文件夹。",
  "{}SKILL.md is not UTF-8 text. Save it as UTF-8.": "{}SKILL.md 不是 UTF-8 文本，请以 UTF-8 保存。",
  "{}SKILL.md says nothing. Give it a description.": "{}SKILL.md 没有内容，请为它写上描述。",
  "{} holds two skills named {}. Name the folder of one.": "{} 中有两个名为 {} 的技能，请只选择其中一个的文件夹。",
  "{} holds no SKILL.md. Name a skill's folder, or a zip of it.": "{} 中没有 SKILL.md。请选择技能的文件夹或它的 zip。",
  "There is nothing at {}. Name a folder or a zip.": "{} 不存在。请选择文件夹或 zip。",
  "There is already a skill {}. Add it with --replace, or remove that one.": "已有技能 {}。请替换它，或先将它移除。",
  "{} changed after it was shown, so nothing was added. Try again.": "{} 在显示之后被改动过，所以没有添加。请重试。",
  "Replace the token counts": "替换 token 用量记录",
  "Add token counts": "添加 token 用量记录",
  "Block {}": "屏蔽 {}",
  "The web tools will never contact {}.": "网页工具将不再访问 {}。",
  "Unblock {}": "解除屏蔽 {}",
  "The web tools may contact {} again.": "网页工具将可以再次访问 {}。",
  "{} is not on the blocklist.": "{} 不在屏蔽名单中。",
  "That is not a key: it must be one word. Paste it again.": "这不是密钥：密钥中不能有空格。请重新粘贴。",
};
