import { expect, test } from "vitest";
import { withoutAbsolutePaths } from "./paths.ts";

const places: any = { home: "/home/a", workspace: "/home/a/my (work)" };

function shown(text: string, name = "list_directory") {
  const turns: any = [{ role: "assistant", calls: [{ name, text, ok: true }] }];
  return (withoutAbsolutePaths({ system: "", tools: [], turns }, places).turns[0] as any).calls[0].text;
}

test.each([
  ["/home/a/my (work)/notes/a.txt is missing", "notes/a.txt is missing"],
  ["It is outside /home/a/my (work), so no", "It is outside ., so no"],
  ["/home/a/Music/a.mp3", "~/Music/a.mp3"],
  ["/home/ab/c /mnt/home/a/c /home/a.old", "/home/ab/c /mnt/home/a/c /home/a.old"],
])("%j is shown as %j", (text, short) => {
  expect(shown(text)).toBe(short);
});

test("a file's own text stays as it is", () => {
  expect(shown("root=/home/a/www", "read_file")).toBe("root=/home/a/www");
});

test("the start of the prompt is the same in every workspace", () => {
  const system = `Paths are relative to the workspace, ${places.workspace}\n\nMore`;
  expect(withoutAbsolutePaths({ system, tools: [], turns: [] }, places).system).toBe(
    "Paths are relative to the workspace.\n\nMore",
  );
});
