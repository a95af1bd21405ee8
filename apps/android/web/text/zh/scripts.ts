/** The saved scripts' screens. */
export const scripts = {
  "No scripts yet. When one has done a job in a chat, save it to run it again.":
    "还没有脚本。脚本在对话中完成任务后，可以保存下来再次运行。",
  "Delete this script for good?": "永久删除这个脚本？",
  "You see what it would change before anything does. In a chat, type /{} to run it.":
    "它要做的更改会先给你过目。在对话中输入 /{} 也可以运行。",
  Run: "运行",
  "Input (optional)": "输入（可选）",
  "JSON, such as {}": "JSON 格式，例如 {}",
  "Add to home screen": "添加到主屏幕",
  "This home screen takes no shortcuts.": "当前的桌面不支持添加快捷方式。",
  "Its code": "查看代码",
};
