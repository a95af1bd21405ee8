/** The audit log. */
export const audit = {
  "Everything that Lyra does is recorded here.": "Lyra 做的每件事都会记录在这里。",
  "Check that the log is intact": "校验日志是否完整",
  "The log is intact. Rows: {}": "日志完整，共 {} 条。",
  "The log was altered at row {}.": "日志第 {} 条被改动过。",
};
