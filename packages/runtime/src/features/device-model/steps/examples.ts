interface Example {
  request: string;
  steps: [thought: string, tool: string, input: object, result: string][];
  ending: [thought: string, answer: string];
}

/** They show the way of working, and no job: look before answering, take one step at a time, and then stop. */
export const EXAMPLES: Example[] = [
  {
    request: "Is poem.md sad or happy?",
    steps: [["I must read poem.md.", "read_file", { path: "poem.md" }, "Sun on the hill, and all is well."]],
    ending: ["The result shows a glad poem. I can answer.", "It is happy."],
  },
  {
    request: "I need a folder for my taxes.",
    steps: [["I must make the folder.", "create_folder", { path: "Taxes" }, "Created Taxes."]],
    ending: ["The result shows that it is made. Nothing else was asked.", "I made the folder Taxes."],
  },
  { request: "谢谢用法语怎么说？", steps: [], ending: ["This needs no tool.", "Merci。"] },
];
