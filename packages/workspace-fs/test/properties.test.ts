import fs from "node:fs";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { hex, join, snapshot, workspace } from "./workspace.ts";

const pathOf = (maxLength: number, ...names: string[]) =>
  fc.array(fc.constantFrom(...names), { minLength: 1, maxLength }).map((parts) => parts.join("/"));

const changeAt = (path: fc.Arbitrary<string>) =>
  fc.oneof(
    fc.tuple(fc.constantFrom("write_file", "append_file"), fc.record({ path, content: fc.constantFrom("x", "y\n") })),
    fc.tuple(fc.constantFrom("create_folder", "delete_file_or_folder"), fc.record({ path })),
    fc.tuple(fc.constantFrom("rename_move", "copy_file"), fc.record({ from: path, to: path })),
  );

test("no path escapes its scope", async () => {
  const path = pathOf(3, "..", ".", "", "d", "new", "out", "up", "dangling", "secret", "Lyra", "state");
  const property = fc.asyncProperty(fc.array(fc.tuple(changeAt(path), path), { minLength: 8 }), async (calls) => {
    const w = workspace(
      { "../secret": "SECRET", "state/secret": "SECRET", "d/secret": "open" },
      { exclude: ["state"] },
    );
    for (const [name, target] of Object.entries({ out: w.storage, "d/up": "..", dangling: "../new" }))
      fs.symlinkSync(target, w.at(name));
    const closed = () => Object.entries(snapshot(w.storage)).filter(([name]) => !/^Lyra\/(?!state\/)/.test(name));
    const before = closed();
    for (const [[tool, args], read] of calls) {
      const results = [await w.call(tool, args), await w.call("read_file", { path: read })];
      expect(JSON.stringify(results)).not.toContain("SECRET");
    }
    expect(closed()).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  ["utf-8", "efbbbf", ["c3a9", "f09f9880", "0d0a", "0a"]],
  ["utf-16le", "fffe", ["0a4e", "3dd800de", "0d000a00", "0a00"]],
  ["utf-16be", "feff", ["4e0a", "d83dde00", "000d000a", "000a"]],
  ["gb18030", "", ["a2e3", "80", "8140", "90308130", "0d0a"]],
  ["shift_jis", "", ["8790", "81e0", "ed40", "955c", "b1", "0a"]],
  ["big5", "", ["a2cc", "a451", "b35c", "8862", "0d0a"]],
])("an edit in %s changes only its target's bytes", async (encoding, mark, characters) => {
  const w = workspace();
  const bytes = fc.string({ unit: fc.constantFrom(...characters), maxLength: 30, size: "max" }).map(hex);
  const property = fc.asyncProperty(bytes, bytes, fc.stringMatching(/^[$&1\\a中]{0,6}$/), async (head, tail, added) => {
    const around = (text: string) => join(hex(mark), head, iconv.encode(text, encoding), tail);
    fs.writeFileSync(w.at("f"), around("<old>"));
    expect((await w.call("edit_file", { path: "f", old_content: "<old>", new_content: added, encoding })).error).toBe(
      "",
    );
    expect(w.bytes("f")).toEqual(around(added));
    await w.call("undo");
    expect(w.bytes("f")).toEqual(around("<old>"));
  });
  await fc.assert(property, { seed: 2, numRuns: 30 });
});

const anyPath = pathOf(2, "a", "b", "d", "l");
const script = fc
  .tuple(
    fc.constantFrom(
      "mv A B",
      "mkdir -p $(dirname B) && mv A B",
      "mv A t && mv B A && mv t B",
      "mv A t && mkdir A && mv t A/a",
      "cp -a A B",
      "rm -r A",
      "rm -r A && echo new > A",
      "echo more >> A",
      "sed -i s/./z/ A",
      "mkdir -p A",
      "chmod 700 A",
      "touch -d 2020-02-02 A",
      "ln -s a B",
    ),
    anyPath,
    anyPath,
  )
  .map(([form, a, b]) => form.replaceAll("A", a).replaceAll("B", b));
const item = fc.oneof(
  fc.record({ action: fc.constantFrom("move", "copy"), from: anyPath, to: anyPath }),
  fc.record({
    action: fc.constantFrom("move", "copy"),
    from: fc.constant("d"),
    glob: fc.constant("**"),
    to: fc.constant("n/{n}"),
  }),
  fc.record({ action: fc.constant("delete"), path: anyPath }),
  fc.record({ action: fc.constant("write"), path: anyPath, content: fc.constantFrom("x", "y\n") }),
);
const anyCall = fc.oneof(
  changeAt(anyPath),
  fc.tuple(fc.constant("change_files"), fc.record({ changes: fc.array(item, { minLength: 1, maxLength: 3 }) })),
  fc.array(script, { minLength: 1, maxLength: 3 }).map((lines) => ["sh", { script: lines.join("\n") }] as const),
);

test("any mix of tools and commands is undone and redone exactly, one by one or as a turn", async () => {
  const changes = fc.array(anyCall, { minLength: 6, maxLength: 14, size: "max" });
  const property = fc.asyncProperty(changes, fc.boolean(), async (calls, turn) => {
    const w = workspace({ a: "a\r\n", "d/a": hex("00ff"), "d/d/b": "b" });
    fs.symlinkSync("d", w.at("l"));
    for (const [day, name] of ["a", "d/a", "d/d/b"].entries()) fs.utimesSync(w.at(name), 0, day * 86_400);
    const states = [w.exact()];
    for (const [tool, args] of calls) {
      await w.call(tool, args, { turn: "t" });
      if (w.journal.list().length === states.length) states.push(w.exact());
      else expect(w.exact()).toEqual(states.at(-1));
    }
    const stops = turn && states.length > 1 ? [states[0], states.at(-1)] : states;
    const [back, forth] = [stops.slice(0, -1).reverse(), stops.slice(1)];
    for (const [tool, way] of [
      ["undo", back],
      ["redo", forth],
      ["undo", back],
    ] as const)
      for (const state of way) expect([(await w.call(tool, { turn })).error, w.exact()]).toEqual(["", state]);
  });
  await fc.assert(property, {
    seed: 3,
    numRuns: 25,
  });
}, 300_000);
