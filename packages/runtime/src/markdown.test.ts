import { expect, test } from "vitest";
import { lexMarkdown } from "./markdown.ts";

const codeIn = (tokens) =>
  tokens.flatMap((token) => (token.type === "code" ? token.text : codeIn(token.items ?? token.tokens ?? [])));

test.each([
  ["at the top", "```\nall:\n\tcc\n\t\tld\n```"],
  ["in a list", "1. Save:\n\n   ```make\n   all:\n   \tcc\n   \t\tld\n   ```\n2. Run"],
  ["in a list, with the tab at the line's start", "1. Save:\n   ```\n   all:\n\tcc\n\t\tld\n   ```"],
  ["on an item's first line", "- ~~~\n  all:\n  \tcc\n  \t\tld\n  ~~~"],
  ["in a list that tabs indent", "- a\n\t- b\n\t\t```\n\t\tall:\n\t\t\tcc\n\t\t\t\tld\n\t\t```"],
  ["in a list in a quotation", "> - a\n>   ```\n>   all:\n>   \tcc\n>   \t\tld\n>   ```"],
  ["that is still being written", "- a\n  ```\n  all:\n  \tcc\n  \t\tld"],
])("code %s keeps its tabs", (_, source) => {
  expect(codeIn(lexMarkdown(source))).toEqual(["all:\n\tcc\n\t\tld"]);
});

test("a tab after the code still nests a list", () => {
  const [list] = lexMarkdown("- a\n  ```\n  \tx\n  ```\n\t- b");
  expect(list.items[0].tokens.map(({ type }) => type)).toEqual(["text", "code", "list"]);
});
