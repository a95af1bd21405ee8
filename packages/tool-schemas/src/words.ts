/**
 * A text that a host can translate: an English phrase from the source, and what stands for each `{}` in it. A value
 * that is a string is content, such as a file's name, and is shown as it is in every language.
 */
export interface Words {
  phrase: string;
  values: (string | Words)[];
  /** The phrase stands between the values. */
  joins?: true;
  /** Its one value is a tool's name, which a host may put in a person's words. */
  tool?: true;
}

/** Content, or words. */
export type Text = string | Words;

/** The text, with each phrase put through `translate`. A translation may reorder values, as `{2}` and `{1}`. */
export function spell(
  text: Text,
  translate = (phrase: string): string => phrase,
  nameTool?: (tool: string) => string,
): string {
  if (typeof text === "string") return text;
  const values = text.values.map((value) => spell(value, translate, nameTool));
  if (text.tool && nameTool) return nameTool(values.join(""));
  const phrase = translate(text.phrase);
  let next = 0;
  return text.joins
    ? values.join(phrase)
    : phrase.replace(/\{(\d?)\}/g, (_, place) => values[place ? place - 1 : next++] ?? "");
}

// So that words in an ordinary template read as English.
const SPELT = {
  toString(this: Words): string {
    return spell(this);
  },
};
const made = (words: Words): Words => Object.assign(Object.create(SPELT), words);

/** Tags a template, whose fixed parts become the phrase. */
export function say(parts: TemplateStringsArray, ...values: (Text | number | null | undefined)[]): Words {
  return made({
    phrase: parts.join("{}"),
    values: values.map((value) => (typeof value === "object" && value?.phrase !== undefined ? value : String(value))),
  });
}

/** A tool's name, for a sentence that a person may read. */
export const toolWords = (name: string): Words => made({ phrase: "{}", values: [name], tool: true });

type Item = Text | false | undefined;

/** The items that are there and not empty, with `phrase` between them. */
export function joined(items: Item[], phrase: ", " | "; " | " and " | " or " | " " | "" | "\n" | "\n\n"): Words {
  const isThere = (item: Item): item is Text => !!item && (typeof item === "string" || !item.joins || !!item.values[0]);
  return made({ phrase, values: items.filter(isThere), joins: true });
}

/** The same words, with all their content put through `change`. */
export function mapContent<Given extends Text>(text: Given, change: (content: string) => string): Given {
  if (typeof text === "string") return change(text) as Given;
  return made({ ...(text as Words), values: text.values.map((value) => mapContent(value, change)) }) as Given;
}

/** A `message` in English, with its `words` beside it. */
export const told = (text: Text): { message: string; words?: Words } =>
  typeof text === "string" ? { message: text } : { message: spell(text), words: text };
