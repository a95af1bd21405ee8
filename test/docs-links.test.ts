import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const cwd = path.join(import.meta.dirname, "..");
const pages = fs.globSync(["README.md", "docs/*.md", "{packages,apps}/*/README.md", "apps/android/apk/README.md"], {
  cwd,
});

function anchors(file: string) {
  const headings = [...fs.readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map((match) => match[1]!);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(pages)("every link in %s leads somewhere", (page) => {
  const links = [...fs.readFileSync(path.join(cwd, page), "utf8").matchAll(/(?:\]\(|src=")(?!https?:)([^)"]+)/g)].map(
    (match) => match[1]!,
  );
  const broken = links.filter((link) => {
    const [name, anchor] = link.split("#");
    const file = path.join(cwd, name ? path.join(path.dirname(page), name) : page);
    return !fs.existsSync(file) || (anchor && !anchors(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});
