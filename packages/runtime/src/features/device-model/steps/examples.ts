interface Example {
  request: string;
  steps: [thought: string, tool: string, input: object, result: string][];
  ending: [thought: string, answer: string];
}

/** They show the way of working: look before answering or changing, take one step at a time, and then stop. */
export const EXAMPLES: Example[] = [
  {
    request: "How many guests come, according to party.md?",
    steps: [["I must read party.md.", "read_file", { path: "party.md" }, "Ana: 2\nBo: 3"]],
    ending: ["2 + 3 = 5. I can answer.", "5 guests come."],
  },
  {
    request: "My flight in trip.txt is now on 9 May.",
    steps: [
      ["I must see trip.txt before I change it.", "read_file", { path: "trip.txt" }, "Hotel: Roma\nFlight: 7 May"],
      [
        "The file still says 7 May. I must change that, and nothing else.",
        "edit_file",
        { path: "trip.txt", old_content: "Flight: 7 May", new_content: "Flight: 9 May" },
        "Edited trip.txt.",
      ],
    ],
    ending: ["The change is made.", "The flight is now on 9 May."],
  },
  {
    request: "Remove the logs from my Temp folder.",
    steps: [
      ["I must see what is in Temp.", "list_directory", { path: "Temp" }, "a.log, map.png, b.log"],
      ["The logs are a.log and b.log.", "delete_file_or_folder", { path: "Temp/a.log" }, "Deleted Temp/a.log."],
      ["b.log is left.", "delete_file_or_folder", { path: "Temp/b.log" }, "Deleted Temp/b.log."],
    ],
    ending: ["No logs are left.", "I removed a.log and b.log."],
  },
  { request: "谢谢用法语怎么说？", steps: [], ending: ["This needs no tool.", "Merci。"] },
];
