/** What a `SKILL.md` says of its skill. */
export interface SkillHeader {
  name?: string;
  description: string;
  /** What follows the front matter. */
  body: string;
}

const FRONT_MATTER = /^\s*---+[ \t]*\n(.*?)(?:^(?:---+|\.\.\.)[ \t]*$|$(?!.))/msy;
const FIELD = /^([ \t]*)["']?([\w-]+)["']?[ \t]*[:：](.*)$/;
const ESCAPE = /\\(?:u([\da-f]{4})|(.))/gis;

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, code: string | undefined, character: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : character.replace(/[nrt]/, " "),
  );
}

function scalar([first = "", ...rest]: string[]): string {
  if (/^\s*[|>][+\-\d]*\s*(#.*)?$/.test(first)) return rest.join("\n");
  const text = [first, ...rest].join("\n").trim();
  const double = /^"((?:[^"\\]|\\.)*)"\s*(#.*)?$/s.exec(text)?.[1];
  const single = /^'(.*)'\s*(#.*)?$/s.exec(text)?.[1];
  return double === undefined ? (single?.replaceAll("''", "'") ?? text.replace(/(^|\s)# .*/g, "")) : unescaped(double);
}

/** The top-level fields, each on one line. */
function fields(frontMatter: string): Map<string, string> {
  const found = new Map<string, string[]>();
  let [lines, margin]: [string[], number] = [[], Number.POSITIVE_INFINITY];
  for (const line of frontMatter.split("\n")) {
    const [, indent = "", key, value = ""] = FIELD.exec(line) ?? [];
    if (key && indent.length <= margin) {
      [lines, margin] = [[value], indent.length];
      found.set(key.toLowerCase(), lines);
    } else if (!line.startsWith("#")) lines.push(line);
  }
  return new Map([...found].map(([key, value]) => [key, scalar(value).trim().replace(/\s+/g, " ")]));
}

/**
 * Reads the name and description, or else takes the first line of prose. A YAML parser would refuse much of what
 * people write here, such as `description: Use when: …`, and would have to load at every start.
 */
export function parseSkillFile(content: string): SkillHeader {
  // A licence or a linter's directive often stands above the header.
  const text = content
    .replace(/\r\n?/g, "\n")
    .replace(/^(\s*<!--(?:(?!-->).)*-->)+/s, "")
    .replace(/^(?:#.*\n+)+(?=---[ \t]*\n[\w-]+:)/, "");
  const match = new RegExp(FRONT_MATTER).exec(text);
  const header = fields(match?.[1] ?? "");
  const body = text.slice(match?.[0].length ?? 0);
  const prose = /^[^\s#].*/m.exec(body)?.[0].trim();
  return { name: header.get("name") || undefined, description: header.get("description") || prose || "", body };
}
