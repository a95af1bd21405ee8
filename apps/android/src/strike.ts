import { LyraError, spell, type Text } from "@lyra/tool-schemas";

/** Takes out of an error what means nothing in the app, such as the folder that an upload was kept in. */
export function strike(error: Error, unwanted: string): void {
  const struck = (text: Text): Text => {
    if (typeof text === "string") return text.replaceAll(unwanted, "");
    return spell(text) === unwanted ? "" : { ...text, values: text.values.map(struck) };
  };
  error.message = error.message.replaceAll(unwanted, "");
  if (error instanceof LyraError && error.words) Object.assign(error, { words: struck(error.words) });
}
