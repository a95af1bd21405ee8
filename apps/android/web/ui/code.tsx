import { escapeControls, formatBytes } from "@lyra/platform";
import type { Progress } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { grouped, t } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { Button } from "./controls.tsx";

const FIRST_LINES = 200;
const MORE_LINES = 2000;

/** Text from anywhere, with the characters that could hide or reorder it made visible. */
export const visible = (text: string): string => escapeControls(text.replaceAll("\r\n", "\n"));

function diffKind(line: string, index: number, lines: string[]): string {
  // A removed line may itself start with "-- ", so a file's header is known by all three of its lines.
  const header = (at: number): boolean =>
    ["--- ", "+++ ", "@@"].every((start, step) => lines[at + step]?.startsWith(start));
  if (line.startsWith("@@") || header(index) || header(index - 1)) return "place";
  return line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "";
}

function diffLine(line: string, index: number, lines: string[]): VNode {
  const kind = diffKind(line, index, lines);
  const sign = kind !== "place" && /^[-+ ]/.exec(line)?.[0];
  return (
    <span key={index} class={kind}>
      {sign && <span class="sign">{sign}</span>}
      {sign ? line.slice(1) : line || " "}
    </span>
  );
}

/** Every character of a text or a diff, wrapped to the screen. Of a long one it says how much is still to see. */
export function Code({ text, diff, lead }: { text: string; diff?: boolean; lead?: number }): VNode {
  const [count, setCount] = useState(lead || FIRST_LINES);
  const lines = useMemo(() => visible(text).replace(/\n$/, "").split("\n"), [text]);
  const shown = lines.slice(0, count);
  return (
    <div class="code">
      <pre class={diff ? "diff" : undefined}>
        {diff ? shown.map((line, index) => diffLine(line, index, lines)) : shown.join("\n")}
      </pre>
      {lines.length > count && (
        <Button
          look="quiet"
          label={t("Show more (lines left: {})", lines.length - count)}
          onClick={() => setCount(count + MORE_LINES)}
        />
      )}
    </div>
  );
}

export function ProgressView({ progress }: { progress: Progress }): VNode {
  const { done, total, unit, words, output } = progress;
  const message = words ? said(words) : progress.message;
  const amount = (count: number): string => (unit === "bytes" ? formatBytes(count) : grouped(count));
  const counts = [done, total].flatMap((count) => (count === undefined ? [] : amount(count))).join(" / ");
  // What a terminal would be left with: no colours, and only the last state of a line that redraws itself.
  const lines = output
    ?.replace(/\p{Cc}\[[\d;?]*[a-z]/giu, "")
    .trimEnd()
    .split(/\r?\n/)
    .slice(-6);
  return (
    <>
      {!!total && <progress aria-label={t("Progress")} value={done} max={total} />}
      {(message || counts) && <small>{[message, counts].filter(Boolean).join(" · ")}</small>}
      {output && lines && <Code text={lines.map((line) => line.split("\r").at(-1)).join("\n")} />}
    </>
  );
}
