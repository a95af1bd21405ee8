import { inputJsonSchema } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import * as library from "./index.ts";

const tools = library.createFileTools({ workspace: "." });

test("the public surface", () => {
  expect(Object.keys(library).sort()).toEqual([
    "createFileTools",
    "createFolderSource",
    "createGlobalAccess",
    "createGlobalTools",
    "createUndoJournal",
    "createWatcher",
    "createWorkspaceAccess",
  ]);
});

test("each tool has a twin", () => {
  const twins = library.createGlobalTools({ root: "." }).map((tool) => tool.name.replace(/^global_/, ""));
  expect([tools.length, tools.map((tool) => tool.name)]).toEqual([15, twins]);
});

test("the definitions stay small", () => {
  const sent = tools.map((tool) => ({
    name: tool.name,
    description: tool.description,
    parameters: inputJsonSchema(tool),
  }));
  expect(JSON.stringify(sent).length).toBeLessThanOrEqual(5000);
});
