/** The Files screen. */
export const files = {
  "It is empty.": "这里是空的。",
  "This file cannot be shown here.": "无法在这里显示此文件。",
  "It is too large to show. Ask Lyra about it.": "文件太大，无法显示。可以问问 Lyra。",
  "Only the first {} are shown. Ask Lyra to find the others.": "只显示了前 {} 项。其余的可以让 Lyra 查找。",
};
