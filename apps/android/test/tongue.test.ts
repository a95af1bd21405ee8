import { expect, test } from "vitest";
import { tongueOf } from "../web/chat/tongue.ts";

test.for([
  ["I saved 二零二四年年度工作总结报告.docx.", "en"],
  ["The word 北京 means the northern capital.", "en"],
  ["我把文件保存为report-final.docx。", "zh"],
  ["已保存为报告.docx", "zh"],
  ["已把 3 个 PDF 移到 Documents。", "zh"],
  ["東京の天気は晴れです。", "ja"],
])("%s is read as %s", ([text, tongue]) => expect(tongueOf(text, text, "zh-CN")).toBe(tongue));

test("a Chinese sentence in an English reply is read in Chinese, and a bare word in a Chinese one too", () => {
  const reply = "Here is how you would say that to the driver. 请送我去机场。 It is quite polite.";
  expect(["It is quite polite.", "请送我去机场。"].map((one) => tongueOf(one, reply, "de"))).toEqual(["de", "zh"]);
  expect(tongueOf("Downloads", "我整理了这些文件夹：Downloads", "en")).toBe("zh");
});
