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
};
