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
  "Give a number of US dollars above 0, such as 2.50.": "请填写大于 0 的美元金额，例如 2.50。",
  "Daily cap: {}": "每日上限：{}",
  "Set a daily cap": "设置每日上限",
  "Spent today: {}": "今天已花费：{}",
  "Daily cap": "每日上限",
  "Once a day's replies have cost this much, Lyra asks before it spends more. A schedule stops.":
    "当天的回复花费达到此金额后，Lyra 会先询问再继续花费，定时任务则会停止。",
  "US dollars a day": "每天的美元金额",
  "The last reply can pass it. Replies with no known price are not counted.":
    "最后一条回复可能略微超出。价格未知的回复不计入。",
  "Remove the cap": "取消上限",
  "{}% from cache": "缓存命中 {}%",
  "Unknown model": "未知模型",
  "An estimate in US dollars, at the prices of the time.": "按当时的价格估算，单位为美元。",
  "Replies with no known price: {}": "价格未知的回复：{} 条",
  "Nothing was used in this time.": "这段时间没有用量。",
};
