import { Refusal, type Reply } from "./protocol.ts";

/** Whether a reader was sent past the end of its bytes, as a wrong length or offset in a file does. */
export const isPastEnd = (error: unknown): boolean =>
  /^ERR_(OUT_OF_RANGE|BUFFER_OUT_OF_BOUNDS)$/.test(String((error as { code?: unknown } | undefined)?.code));

/** What a job threw, as its caller is told. The engine's own errors say nothing about the file, and are not passed on. */
export function failure(error: unknown): Reply {
  if (error instanceof Refusal) return { code: error.code, problem: error.problem, detail: error.detail };
  if (/Invalid string length|allocation failed/i.test(String(error)))
    return { code: "too_large", problem: "holds more than fits in memory. Try a smaller part or copy." };
  if (!isPastEnd(error) && (error instanceof TypeError || error instanceof RangeError))
    return {
      code: "failed",
      problem: "is damaged, or is built in a way that Lyra cannot read. Save it again in the app that made it.",
    };
  const message = (error instanceof Error ? error.message : String(error)).split(/\. |\n/)[0]?.slice(0, 120);
  return { damage: isPastEnd(error) ? "a part of it is missing" : (message ?? "") };
}
