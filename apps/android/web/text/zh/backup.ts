/** Backing up and restoring. */
export const backup = {
  "Back up": "备份",
  Restore: "恢复",
  "One zip with your conversations, memories, skills, schedules and settings.":
    "把对话、记忆、技能、定时任务和设置存成一个 zip 文件。",
  "You will see every change before it is made.": "每项更改都会先给你过目。",
  Place: "位置",
  "This device": "本机",
  "Backup file": "备份文件",
  "What is here now": "现有数据",
  Keep: "保留",
  "Without one, keys and passwords are left out.": "不填口令则不包含密钥和密码。",
  "Saved as {}": "已保存为 {}",
  "Restored.": "已恢复。",
};
