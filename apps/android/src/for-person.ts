// A call's result is written for a model. This is how a card shows it to the person.

/** A sentence that directs the model, or sends its reader to a terminal. */
const NOT_FOR_THEM =
  /^(Do not|Don't|Never|Ask the user|Tell the user|If the user|Take the safest|Use another source|Send it again|Call \w+_)\b|\blyra [a-z]|<tool_call>/;
const SENTENCE_END = /(?<=[.!?]) (?=[A-Z])/;

/** An error without its directions to the model. The first sentence gives the cause, and always stays. */
export function forPerson(error: string): string {
  return error
    .split(SENTENCE_END)
    .filter((sentence, index) => index === 0 || !NOT_FOR_THEM.test(sentence))
    .join(" ")
    .replace(/\b([Tt])he user (can|must)\b/g, (_, first, verb) => `${first === "T" ? "You" : "you"} ${verb}`)
    .replace(/\bthe user's\b/g, "your");
}

/** What the person gave as their reason for a no, or why no one could be asked. The badge says the rest. */
export const reasonOf = (rejection: string): string =>
  rejection.startsWith("Rejected by the user")
    ? ""
    : (/^Rejected[^:]*: (.*)/s.exec(rejection)?.[1] ?? forPerson(rejection));

/** A mail address that is a URL's user name, as its owner writes it. */
export const plainLogin = (text: string): string =>
  text.replace(/^\w+:\/\/[^\s/@]+@/, (login) => login.replaceAll("%40", "@"));

const isEmpty = (value: unknown): boolean =>
  value == null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);

function lines(value: unknown): string[] {
  if (typeof value !== "object" || !value) return plainLogin(String(value)).split("\n");
  if (Array.isArray(value)) return value.flatMap((item) => lines(item).map((line, at) => (at ? "  " : "• ") + line));
  return Object.entries(value).flatMap(([key, field]) => {
    if (isEmpty(field)) return [];
    const [name, inner] = [/^[a-z_]+$/.test(key) ? key.replaceAll("_", " ") : key, lines(field)];
    if (typeof field !== "object" && inner.length === 1) return `${name}: ${inner[0]}`;
    return [`${name}:`, ...inner.map((line) => `  ${line}`)];
  });
}

/** A text as it is, and anything else as an outline of names and values. */
export const outline = (content: string | object): string =>
  typeof content === "string" ? content : lines(content).join("\n");
