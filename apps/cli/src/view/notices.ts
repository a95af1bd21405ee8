import { escapeLine } from "@lyra/platform";
import type { AgentEvent } from "@lyra/runtime";
import type { WebSource } from "@lyra/tool-schemas";
import { hangingIndent, hardWrap, visible, wrap } from "../terminal/layout.ts";
import { paint } from "../terminal/paint.ts";

export function errorRows(message: string, width: number): string[] {
  return hangingIndent(paint("red", "✗ "), visible(message), width);
}

/** Something said in passing. */
export function noticeRows(text: string, width: number): string[] {
  return wrap(paint("dim", visible(text)), width);
}

export function messageRows(text: string, width: number): string[] {
  return ["", ...hangingIndent(paint(["bold", "cyan"], "› "), paint("bold", visible(text)), width)];
}

export function retryRows({ message, delay_ms }: AgentEvent & { type: "retry" }, width: number): string[] {
  return hangingIndent(
    paint("yellow", "! "),
    `${visible(message)} Trying again in ${Math.ceil(delay_ms / 1000)} s.`,
    width,
  );
}

export function sourceRows(sources: WebSource[], width: number): string[] {
  const rows = sources.flatMap(({ title, url }, index) => [
    ...hangingIndent(`${index + 1}. `, escapeLine(title), width),
    ...hangingIndent("   ", paint(["dim", "underline"], escapeLine(url)), width, hardWrap),
  ]);
  return rows.length > 0 ? ["", paint("bold", "Sources"), ...rows] : [];
}
