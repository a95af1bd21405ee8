/** The list of conversations. */
export const conversations = {
  Search: "搜索",
  Conversation: "对话",
  "No conversations yet.": "还没有对话。",
  "Nothing matches.": "没有匹配的结果。",
  "These are the newest. Add a word to narrow them.": "只显示了最新的结果。可再加一个词缩小范围。",
  "Options for {}": "{} 的选项",
  Title: "标题",
  Rename: "重命名",
  "Delete this conversation?": "删除这个对话？",
};
