/** Switches and rules. */
export const tools = {
  "Agent tools": "智能体工具",
  Switches: "开关",
  "Standing rules": "长期规则",
  "Not available": "不可用",
  "{} on": "已开启 {}",
  "No standing rules. Lyra asks before every change.": "没有长期规则。每次更改前 Lyra 都会先问你。",
  "One conversation": "仅限一个对话",
  Revoke: "撤回",
  "{} not available": "{} 个不可用",
  "Switch root on?": "开启 Root 权限？",
  "Lyra could then run commands as root: read every app's data, and damage the system beyond undoing.":
    "开启后 Lyra 可以用 Root 身份运行命令：能读取所有应用的数据，也可能对系统造成无法撤销的损坏。",
  "Switch on": "开启",
  "In “{}”": "仅限“{}”",
};
