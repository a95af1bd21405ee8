/** What the models have cost. */
export const usage = {
  Usage: "用量",
  Period: "时间范围",
  Today: "今天",
  "{} days": "{} 天",
  "All time": "全部",
  "By day": "按日期",
  "By model": "按模型",
  "By chat": "按对话",
  "{} tokens": "{} 词元",
  "{}% from cache": "缓存命中 {}%",
  "Unknown model": "未知模型",
  "An estimate in US dollars, at the prices of the time.": "按当时的价格估算，单位为美元。",
  "Replies with no known price: {}": "价格未知的回复：{} 条",
  "Nothing was used in this time.": "这段时间没有用量。",
};
