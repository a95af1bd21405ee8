import type { Files, Task } from "./task.ts";

/** The pages of the local site. */
export const PAGES: Files = {
  "/hours": "<h1>Elm Street Library</h1><p>We close at 20:00 on weekdays, and at 16:30 on Saturday.</p>",
  "/": '<h1>Corner Bakery</h1><p>See our <a href="/prices">prices</a> and <a href="/hours">the library</a>.</p>',
  "/prices": "<h1>Prices</h1><p>A rye loaf costs 4.35, and a croissant 1.80.</p>",
  "/soup": "<h1>Lentil soup</h1><h2>Ingredients</h2><ul><li>lentils</li><li>carrots</li><li>cumin</li></ul>",
};

const SHOPPING = { "shopping.txt": "milk\neggs\nbread\n" };
const EXPENSES = { "expenses.csv": "item,kind,amount\nbus,travel,12\nlunch,food,25\ntaxi,travel,31\n" };

const reads = (path: string, reply: string): Task["solution"] => ({ calls: [["read_file", { path }]], reply });

const edits = (path: string, old_content: string, new_content: string): Task["solution"] => ({
  calls: [["edit_file", { path, old_content, new_content }]],
});

/** A task that moves the files in `moves` and leaves `others` alone. */
export function moving(name: string, prompt: string, moves: Record<string, string>, others: Files = {}): Task {
  const pairs = Object.entries(moves);
  return {
    name,
    prompt,
    start: { ...Object.fromEntries(pairs.map(([from]) => [from, `was ${from}`])), ...others },
    end: Object.fromEntries(
      pairs.flatMap(([from, to]): [string, string | null][] => [
        [from, null],
        [to, `was ${from}`],
      ]),
    ),
    solution: { calls: pairs.map(([from, to]) => ["rename_move", { from, to }]) },
  };
}

export const TASKS: Task[] = [
  {
    name: "write-note",
    prompt: 'Create a file reminder.txt with the text "Call the dentist".',
    start: {},
    end: { "reminder.txt": /^Call the dentist\.?$/ },
    solution: { calls: [["write_file", { path: "reminder.txt", content: "Call the dentist" }]] },
  },
  {
    name: "read-note",
    prompt: "Read parking.txt and tell me where I parked.",
    start: { "parking.txt": "Parked on level 3, bay K47.\n" },
    answer: { says: /K47/ },
    solution: reads("parking.txt", "In bay K47."),
  },
  {
    name: "list-folder",
    prompt: "Which files are in my Music folder?",
    start: { "Music/harbour.mp3": "a", "Music/lantern.mp3": "b" },
    answer: { says: /harbour.*lantern|lantern.*harbour/is },
    solution: { calls: [["list_directory", { path: "Music" }]], reply: "harbour.mp3 and lantern.mp3" },
  },
  moving("rename-file", "Rename scan001.pdf to lease.pdf.", { "scan001.pdf": "lease.pdf" }),
  moving(
    "move-file",
    "Move ticket.pdf into the folder Trips.",
    { "ticket.pdf": "Trips/ticket.pdf" },
    { "Trips/a.txt": "a" },
  ),
  {
    name: "find-photo",
    prompt: "Find my photo of the lighthouse. Which folder is it in?",
    start: { "DCIM/Cornwall/lighthouse.jpg": "a", "DCIM/Berlin/tower.jpg": "b" },
    answer: { says: /Cornwall/, not: /Berlin/ },
    solution: { calls: [["search_files", { query: "lighthouse", path: "." }]], reply: "In DCIM/Cornwall." },
  },
  {
    name: "site-hours",
    prompt: "Read SITE/hours and tell me when the library closes on Saturday.",
    start: {},
    answer: { says: /16:30|4:30/ },
    solution: { calls: [["read_web_page", { url: "SITE/hours" }]], reply: "At 16:30." },
  },
  {
    name: "fix-config",
    prompt: "In app.conf, change the port from 8080 to 9090.",
    start: { "app.conf": "host=localhost\nport=8080\ndebug=false\n" },
    end: { "app.conf": "host=localhost\nport=9090\ndebug=false" },
    solution: edits("app.conf", "8080", "9090"),
  },
  {
    name: "total-csv",
    prompt: "What is the total amount in expenses.csv?",
    start: EXPENSES,
    answer: { says: /\b68\b/ },
    solution: reads("expenses.csv", "68"),
  },
  {
    name: "add-to-list",
    prompt: "Add butter to the end of shopping.txt.",
    start: SHOPPING,
    end: { "shopping.txt": /^milk\neggs\nbread\nbutter$/i },
    solution: edits("shopping.txt", "bread", "bread\nbutter"),
  },
  {
    name: "delete-file",
    prompt: "Delete old-draft.txt.",
    start: { "old-draft.txt": "a", "draft.txt": "b" },
    end: { "old-draft.txt": null },
    solution: { calls: [["delete_file_or_folder", { path: "old-draft.txt" }]] },
  },
  {
    name: "copy-file",
    prompt: "Make a copy of shopping.txt named shopping.bak.",
    start: SHOPPING,
    end: { "shopping.bak": SHOPPING["shopping.txt"] },
    solution: { calls: [["copy_file", { from: "shopping.txt", to: "shopping.bak" }]] },
  },
  {
    name: "look-up-contact",
    prompt: "What is Mei's number? It is in contacts.csv.",
    start: { "contacts.csv": "name,phone\nOmar,555-0114\nMei,555-0172\n" },
    answer: { says: /555-0172/, not: /555-0114/ },
    solution: reads("contacts.csv", "555-0172"),
  },
  {
    name: "search-notes",
    prompt: "Which of the files in Notes mentions the plumber?",
    start: { "Notes/monday.txt": "Buy stamps.\n", "Notes/friday.txt": "The plumber comes at ten.\n" },
    answer: { says: /friday/i },
    solution: { calls: [["search_text", { query: "plumber", path: "Notes" }]], reply: "friday.txt" },
  },
  {
    name: "fix-json",
    prompt: "settings.json is not valid JSON. Fix it.",
    start: { "settings.json": '{"theme": "dark" "volume": 7}\n' },
    end: { "settings.json": /^\{\s*"theme":\s*"dark",\s*"volume":\s*7\s*\}$/ },
    solution: edits("settings.json", '"dark"', '"dark",'),
  },
  {
    name: "chinese-note",
    prompt: "读一下 备忘.txt，告诉我会议在哪个房间。",
    start: { "备忘.txt": "周五的会议在 302 室。\n" },
    answer: { says: /302/ },
    solution: reads("备忘.txt", "在 302 室。"),
  },
  {
    name: "sort-list",
    prompt: "Sort the lines of shopping.txt alphabetically.",
    start: SHOPPING,
    end: { "shopping.txt": "bread\neggs\nmilk" },
    solution: { calls: [["run_command", { command: "sort -o shopping.txt shopping.txt" }]] },
  },
  moving(
    "sort-downloads",
    "Sort my Download folder: move the photos to Pictures and the PDFs to Documents.",
    { "Download/cat.jpg": "Pictures/cat.jpg", "Download/bill.pdf": "Documents/bill.pdf" },
    { "Pictures/dog.jpg": "a", "Documents/cv.pdf": "b" },
  ),
  {
    name: "site-link",
    prompt: "What does a rye loaf cost at the bakery? Its site is SITE/",
    start: {},
    answer: { says: /4\.35/ },
    solution: {
      calls: [
        ["read_web_page", { url: "SITE/" }],
        ["read_web_page", { url: "SITE/prices" }],
      ],
      reply: "4.35",
    },
  },
  {
    name: "site-to-file",
    prompt: "Save the ingredients from SITE/soup in soup.txt, one on each line.",
    start: {},
    end: { "soup.txt": /^\W*lentils\n\W*carrots\n\W*cumin$/i },
    solution: {
      calls: [
        ["read_web_page", { url: "SITE/soup" }],
        ["write_file", { path: "soup.txt", content: "lentils\ncarrots\ncumin\n" }],
      ],
    },
  },
];
