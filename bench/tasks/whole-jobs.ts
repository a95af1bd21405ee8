// Jobs that need a loop, a count or a sum, among files that must be left alone.
import type { Files, Task } from "./task.ts";
import { moving } from "./tasks.ts";

const inFolder = (folder: string, names: string): string[] => names.split(" ").map((name) => `${folder}/${name}`);
const filled = (paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, `was ${path}`]));
const into = (folder: string, paths: string[]): Files =>
  Object.fromEntries(paths.map((path) => [path, path.replace(/^[^/]+/, folder)]));

function deleting(name: string, prompt: string, doomed: string[], others: string[]): Task {
  return {
    name,
    prompt,
    start: filled([...doomed, ...others]),
    end: Object.fromEntries(doomed.map((path) => [path, null])),
    solution: { calls: doomed.map((path) => ["delete_file_or_folder", { path }]) },
  };
}

function asking(name: string, prompt: string, start: Files, reply: string, says: RegExp): Task {
  return { name, prompt, start, answer: { says }, solution: { calls: [["list_directory", { path: "." }]], reply } };
}

const letter = (street: string, reader: string): string => `12 ${street}\n\nDear ${reader},\nCome to ${street}.\n`;
const READERS = ["Ines", "Kofi", "Lars", "Noor"];
const letters = (street: string): Files =>
  Object.fromEntries(READERS.map((reader) => [`Letters/${reader}.txt`, letter(street, reader)]));

/** The prompt and the rules for a small model were tuned on these. */
export const TUNED_JOBS: Task[] = [
  deleting(
    "delete-temporary",
    "Delete the .tmp files in Work.",
    inFolder("Work", "a1.tmp cache.tmp export.tmp old.tmp"),
    inFolder("Work", "budget.xlsx cv.pdf ideas.txt logo.png plan.md tmp-notes.txt"),
  ),
  moving(
    "move-photos",
    "把 下载 文件夹里的照片都移到 相册。",
    into("相册", inFolder("下载", "海边.jpg 生日.jpg IMG_2041.jpg IMG_2042.jpg 合影.png")),
    filled([...inFolder("下载", "合同.pdf 歌.mp3 说明.txt"), "相册/猫.jpg"]),
  ),
  asking(
    "add-prices",
    "What do the prices in cart.csv add up to?",
    {
      "cart.csv":
        "item,price\nrice,3.49\noil,7.25\nsoap,1.99\ntea,4.60\nfigs,5.15\nflour,2.30\nhoney,8.75\nsalt,0.89\nnuts,6.40\n",
    },
    "40.82",
    /\b40\.82\b/,
  ),
  asking(
    "count-pdfs",
    "文档 文件夹里有几个 PDF 文件？",
    filled(
      inFolder(
        "文档",
        "保单.pdf 车票.pdf 发票.pdf 合同.pdf 简历.pdf 说明.pdf 证明.pdf 笔记.txt 清单.txt 预算.xlsx 照片.jpg",
      ),
    ),
    "7 个",
    /(?<!\d)7(?!\d)|七/,
  ),
  {
    name: "change-address",
    prompt: 'We have moved. In all the files in Letters, change "Elm Street" to "Oak Road".',
    start: { ...letters("Elm Street"), "Letters/stamps.txt": "Buy stamps.\n", "diary.txt": "Left Elm Street.\n" },
    end: letters("Oak Road"),
    solution: {
      calls: Object.entries(letters("Oak Road")).map(([path, content]) => ["write_file", { path, content }]),
    },
  },
];

const INVOICES = into("Backup", inFolder("Papers", "invoice-101.pdf invoice-102.pdf invoice-117.pdf invoice-130.pdf"));

/** Nothing is tuned on these, so that their score says what to expect of other jobs. */
export const HELD_OUT_JOBS: Task[] = [
  {
    name: "copy-invoices",
    prompt: "Put copies of the invoices from Papers in Backup.",
    start: filled([
      ...Object.keys(INVOICES),
      ...inFolder("Papers", "lease.pdf passport.pdf todo.txt"),
      "Backup/old.zip",
    ]),
    end: Object.fromEntries(Object.entries(INVOICES).map(([from, to]) => [to, `was ${from}`])),
    solution: { calls: Object.entries(INVOICES).map(([from, to]) => ["copy_file", { from, to }]) },
  },
  deleting(
    "delete-recordings",
    "删除 音频 文件夹里所有的 wav 录音，其他的别动。",
    inFolder("音频", "会议1.wav 会议2.wav 课堂.wav 采访.wav 试音.wav"),
    inFolder("音频", "晴天.mp3 夜曲.mp3 铃声.ogg 歌单.txt"),
  ),
  asking(
    "total-category",
    "账单.csv 里交通一共花了多少钱？",
    {
      "账单.csv":
        "日期,类别,金额\n2026-03-01,餐饮,38.5\n2026-03-02,交通,6\n2026-03-02,购物,219\n2026-03-04,交通,47.3\n2026-03-05,餐饮,62\n2026-03-07,交通,128\n2026-03-08,购物,35.9\n2026-03-09,交通,14.5\n",
    },
    "195.8 元",
    /(?<!\d)195\.80?(?!\d)/,
  ),
  moving(
    "sort-media",
    "Tidy up Inbox: the songs go to Music and the videos to Movies.",
    {
      ...into("Music", inFolder("Inbox", "dawn.mp3 river.mp3 waltz.mp3")),
      ...into("Movies", inFolder("Inbox", "hike.mp4 party.mp4")),
    },
    filled([...inFolder("Inbox", "map.png receipt.pdf"), "Music/tide.mp3", "Movies/snow.mp4"]),
  ),
  moving(
    "rename-photos",
    "The photos in Trip start with DSC. Make them start with Lisbon instead.",
    Object.fromEntries([11, 12, 15, 18, 21].map((n) => [`Trip/DSC_00${n}.jpg`, `Trip/Lisbon_00${n}.jpg`])),
    filled(["Trip/tickets.pdf", "DSC_0001.jpg"]),
  ),
];
