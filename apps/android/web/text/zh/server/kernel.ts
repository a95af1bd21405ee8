export const kernel = {
  "Archive the audit log up to {}": "归档 {} 之前的审计日志",
  "Save {} ({})": "保存 {}（{}）",
};
