import { messageOf } from "@lyra/tool-schemas/internal";

export interface Finding {
  /** What was tried, such as `Workspace`. */
  name: string;
  /** `warn` is something optional that is missing; `fail` stops Lyra's main work. */
  status: "ok" | "warn" | "fail";
  /** What was found and, unless it is `ok`, how to mend it. */
  message: string;
}

/** Runs one trial. What it gives is the good news, and what it throws is the bad. */
export async function trial(name: string, work: () => string | Promise<string>): Promise<Finding> {
  try {
    return { name, status: "ok", message: await work() };
  } catch (error) {
    return { name, status: "fail", message: messageOf(error) };
  }
}
