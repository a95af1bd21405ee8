import type { Message } from "@lyra/agent-core";
import type { Ending } from "./conversation-log.ts";
import type { History } from "./history.ts";

/** A fence longer than any run of backticks in the text, so that the text cannot end it. */
function fenced(text: string, language = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

function blocks(message: Message): string[] {
  switch (message.role) {
    case "user": {
      const attached = (message.attachments ?? []).flatMap(({ name, text }) => [`Attached: ${name}`, fenced(text)]);
      return ["## You", message.content, ...attached, ...(message.media ?? []).map(() => "*(picture)*")];
    }
    case "assistant": {
      const calls = (message.calls ?? []).flatMap((call) => [
        `Calls **${call.tool}**`,
        fenced(asText(call.arguments), "json"),
      ]);
      const notices = (message.notices ?? []).map((notice) => `*(${notice.message})*`);
      return ["## Lyra", message.content, ...notices, ...calls];
    }
    case "tool": {
      const { tool, ok, error, error_code, content, file_changes } = message.result;
      const diffs = file_changes.map(({ diff }) => diff && fenced(diff, "diff"));
      return [
        `**${tool}**: ${ok ? "ok" : error_code}`,
        error && fenced(error),
        content && fenced(asText(content)),
        ...diffs,
      ];
    }
    case "summary":
      return ["## Summary of the above", message.content];
  }
}

const endingLine = (ending?: Ending): string => (ending ? `*(${ending.message ?? "Stopped."})*` : "");

/** A whole conversation as Markdown, a few lines at a time. */
export function* transcript(history: History, id: string): Generator<string> {
  const { title, created } = history.get(id);
  const endings = history.endings(id);
  yield `# ${title}\n\n${created}\n`;
  for (const { message, position } of history.each(id)) {
    for (const block of [...blocks(message), endingLine(endings[position])]) if (block) yield `\n${block}\n`;
  }
}
