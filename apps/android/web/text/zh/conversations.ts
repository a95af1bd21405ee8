/** The list of conversations. */
export const conversations = {
  Search: "搜索",
  Conversation: "对话",
  "No conversations yet.": "还没有对话。",
  "Nothing matches.": "没有匹配的结果。",
  "{} versions": "{} 个版本",
  "All {} of its versions are deleted.": "它的 {} 个版本会一并删除。",
  "Options for {}": "{} 的选项",
  Title: "标题",
  Rename: "重命名",
  "Delete this conversation?": "删除这个对话？",
};
