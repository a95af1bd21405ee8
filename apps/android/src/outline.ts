// A call's result is written for a model. This is how a card shows it to the person.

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
