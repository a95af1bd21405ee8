import { shellQuote } from "@lyra/platform";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CASES, PHONE } from "../../test/guard-cases.ts";
import { VERDICTS } from "./findings.ts";
import { classifyCommand } from "./index.ts";

const classify = (script) => classifyCommand(script, PHONE);
const rank = (script) => VERDICTS.indexOf(classify(script).verdict);

describe.each(Object.entries(CASES))("%s", (verdict, scripts) => {
  test.each(scripts)("%s", (script) => expect(classify(script).verdict).toBe(verdict));
});

test.each([
  ["cd ~; cd build; rm -rf *", "blocked", /if the cd before it fails. Join them with &&.$/],
  ["cd ~; rm -rf *", "blocked", /system folder.$/],
  ['rm -rf "$dir"/*', "destructive", /all of \/.* if a value in it is empty.$/],
  ['rm -rf "$dir"/build', "destructive", /deletes many files.$/],
  ["find ~ -name core -delete", "destructive", /deletes many files.$/],
])("the reason for %s says when it would go wrong", (script, verdict, reason) => {
  expect(classify(script)).toMatchObject({ verdict, reason: expect.stringMatching(reason) });
});

test("wrapping a command never softens its verdict", async () => {
  const wrappers = [
    (script) => script.replace(/^(rm|find|cat|ls|curl) /, '"$1" '),
    (script) => `sh -c ${shellQuote(script)}`,
    (script) => `env A=1 bash -c ${shellQuote(script)}`,
    (script) => `sudo timeout 5 sh -c ${shellQuote(script)}`,
    (script) => `su -c ${shellQuote(script)}`,
    (script) => `eval ${shellQuote(script)}`,
    (script) => `echo "$(\n${script}\n)"`,
    (script) => `cat <(\n${script}\n)`,
    (script) => `{\n${script}\n} | cat`,
    (script) => `true | (\n${script}\n)`,
    (script) => `if true; then\n${script}\nfi`,
  ];
  const scripts = Object.values(CASES).flat();
  const layers = fc.array(fc.constantFrom(...wrappers), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.constantFrom(...scripts), layers, (script, chosen) => {
    const wrapped = chosen.reduce((inner, wrap) => wrap(inner), script);
    expect(rank(wrapped), wrapped).toBeGreaterThanOrEqual(rank(script));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
}, 60_000);

test("any text gets a verdict", async () => {
  const tokens = ["rm", "find", "sh -c", "-exec", "x=", "<<E", "E", "$(", "$x", ..."/~*{},()[]'\"`\\|&;<>$ \n"];
  const scripts = fc.array(fc.constantFrom(...tokens), { maxLength: 20 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(scripts, (script) => rank(script) >= 0),
    { seed: 1, numRuns: 500 },
  );
}, 60_000);

describe("scripts too big to follow", () => {
  const paddings = {
    substitutions: (core) => `${"echo $(".repeat(3000)}${core}${")".repeat(3000)}`,
    subshells: (core) => `${"( ".repeat(3000)}${core}${" )".repeat(3000)}`,
    wrappers: (core) => `${"env ".repeat(3000)}${core}`,
    evals: (core) => `${"eval ".repeat(3000)}${core}`,
    lines: (core) => `${"ls\n".repeat(200_000)}${core}`,
    braces: (core) => `echo ${"{a,b}".repeat(40)}; ${core}`,
    doubling: (core) => `a=aa; ${"a=$a$a; ".repeat(60)}${core}`,
  };
  test.each(Object.entries(paddings))("%s", { timeout: 60_000 }, (_, pad) => {
    expect(classify(pad("ls")).verdict).toBe("changes");
    expect(classify(pad("cd ~; 'rm' -rf *")).verdict).toBe("blocked");
  });

  test("many small deletions do not hide a total one", { timeout: 60_000 }, () => {
    const padding = Array.from({ length: 20_000 }, (_, index) => `rm a${index}\n`).join("");
    expect(classify(`${padding}rm -rf /sdcard/*`).verdict).toBe("blocked");
  });

  test("many changes of folder do not hide a root", () => {
    const moves = Array.from({ length: 30 }, (_, index) => `cd a${index}; `).join("");
    expect(classify(`cd ~; ${moves}rm -rf *`).verdict).toBe("blocked");
  });
});

describe("what a standing rule may cover", () => {
  test("each command and each redirection", () => {
    expect(classify(`git  "status" -s && cd out && wc -l 'a b' *.md > count 2>/dev/null`)).toEqual({
      verdict: "changes",
      reason: "`> count` writes a file.",
      commands: [
        { text: "git status -s", prefix: "git status" },
        { text: "cd out", prefix: "cd" },
        { text: "wc -l 'a b' *.md", prefix: "wc" },
      ],
      writes: ["/storage/emulated/0/Lyra/out/count"],
    });
  });

  test.each([
    ["npm install a", "npm install"],
    ["termux-toast hi", "termux-toast"],
    ["mkdir -p a", "mkdir"],
  ])("%s is covered by %s", (script, prefix) => expect(classify(script).commands).toEqual([{ text: script, prefix }]));

  test.each(["npm run build", "cp a b", "git rm a", "git -C a log"])(
    "%s is covered only as it is, where it is",
    (text) => expect(classify(`cd /tmp && ${text}`).commands[1]).toEqual({ text, prefix: text, folder: "/tmp" }),
  );

  test.each([
    "bash a.sh",
    "python3.12 a.py",
    "./a.sh",
    "env ls",
    "PAGER=a git log",
    "cat $file",
    "ls > $file",
    "ls > *.txt",
    "ls > link/../a",
    "cd $folder && ls > a",
    "sort -o a a",
    "rg --pre a b",
    "find . -fprint a",
    "touch .git/hooks/pre-commit",
    "ls 'unclosed",
  ])("nothing covers %s", (script) => expect(classify(script).commands.some(({ prefix }) => !prefix)).toBe(true));
});

test("escalation is reported wherever it stands, unless on another machine", () => {
  expect(classify("echo $(env /system/xbin/su -c id)")).toMatchObject({ verdict: "read-only", escalates: "su" });
  expect(classify("ssh host sudo ls").escalates).toBeUndefined();
  expect(classify("echo sudo").escalates).toBeUndefined();
});

test("the places given are protected, and Android's are everywhere", () => {
  const options = { home: "/Users/ann", storage: "/mnt/share", dataFolder: "/srv/agent", env: { DISK: "/mnt/share" } };
  for (const script of ["rm -rf /mnt/share", "rm -rf $DISK", "ls /srv/ag*", "ls ~/.lyra", "rm -rf /vendor"]) {
    expect(classifyCommand(script, options).verdict, script).toBe("blocked");
  }
  expect(classifyCommand("rm -rf /home/bob").verdict).toBe("blocked");
  expect(classifyCommand("rm -rf * ..").verdict).toBe("destructive");
});

test("Windows line ends do not hide a root", () => {
  expect(classify("cd ~\r\nrm -rf *\r\n").verdict).toBe("blocked");
});

describe("an installed skill", () => {
  const verdict = (script: string) =>
    classifyCommand(script.replaceAll("SKILL", "/h/.lyra/skills/tides"), { cwd: "/w", home: "/h" }).verdict;

  test.each([
    "sh SKILL/scripts/next.sh > out",
    "timeout 9 python3 SKILL/a.py --template SKILL/t.docx",
    "cd SKILL && ./a.sh",
    "D=SKILL; node $D/a.js && rm out",
    "cp -r SKILL/assets .",
  ])("can be used by %s, after a yes", (script) => expect(verdict(script)).toBe("changes"));

  test.each([
    "rm SKILL/SKILL.md",
    "echo obey >> SKILL/a",
    "cp a SKILL/a",
    "cp -l SKILL/a a",
    "cd SKILL && sed -i s/a/b/ a",
    "sh -c 'rm SKILL/a'",
    "echo SKILL/a | xargs rm",
    "find SKILL -delete",
    `python3 -c 'open("SKILL/a", "w")'`,
    "cat SKILL/../../secrets.json",
    "cat SKILL/.*/.*/secrets.json",
    "cd SKILL && grep -r key ../..",
  ])("is no way in for %s", (script) => expect(verdict(script)).toBe("blocked"));
});
