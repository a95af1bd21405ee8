/** Jobs and schedules. */
export const activity = {
  "Audit log": "审计日志",
  Jobs: "后台任务",
  "Commands that go on in the background appear here.": "在后台运行的命令会显示在这里。",
  "Stop this job?": "停止这个任务？",
  "The end of {}": "{} 的末尾部分",
  "Ask Lyra to do something later, or every day, and it appears here.":
    "让 Lyra 稍后或每天做某件事，它就会显示在这里。",
  Interval: "间隔",
  Daily: "每天",
  Weekly: "每周",
  Monthly: "每月",
  "Next: {}": "下次：{}",
  "Last run": "上次运行",
  "Delete this schedule?": "删除这个定时任务？",
};
