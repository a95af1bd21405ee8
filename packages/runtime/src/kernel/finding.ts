import { reasonFor, type Text, told, type Words } from "@lyra/tool-schemas";

export interface Finding {
  /** What was tried, such as `Workspace`. */
  name: string;
  /** `warn` is something optional that is missing; `fail` stops Lyra's main work. */
  status: "ok" | "warn" | "fail";
  /** What was found and, unless it is `ok`, how to mend it. */
  message: string;
  /** The message, for a host to translate. */
  words?: Words;
}

/** Runs one diagnostic check, which passes with what `work` gives and fails with what it throws. */
export async function diagnose(name: string, work: () => Text | Promise<Text>): Promise<Finding> {
  try {
    return { name, status: "ok", ...told(await work()) };
  } catch (error) {
    return { name, status: "fail", ...told(reasonFor(error)) };
  }
}
