import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import type { CallRow } from "../../src/api/audit.ts";
import { whatHappened } from "../chat/changes.tsx";
import { UndoButtons } from "../chat/undo.tsx";
import { href } from "../route.ts";
import { DECISIONS, RISKS } from "../text/names.ts";
import { language, named, t, when } from "../text/translate.ts";
import { explained, said } from "../text/words.ts";
import { Code, visible } from "../ui/code.tsx";
import { Badge, Problem } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { filter } from "./filter.ts";
import { outcome, ran, titleOf, who } from "./words.ts";

export function CallSheet({ row, onClose }: { row: CallRow; onClose(): void }): VNode {
  const { tool, summary, words, risk, decision, conversation, title, from, client, error } = row;
  const { files = [], moreFiles, undo, asked } = row;
  const { text, tone } = outcome(row);
  function narrow(to: typeof filter.value): void {
    filter.value = to;
    onClose();
  }
  return (
    <Sheet title={when(row.time)} onClose={onClose} footer={undo && <UndoButtons id={row.call} state={undo} />}>
      <p class="facts">
        <Badge tone={tone}>{text}</Badge>
        {ran(row) && decision !== "safe" && <Badge>{named(DECISIONS, decision)}</Badge>}
        {risk && <Badge>{named(RISKS, risk)}</Badge>}
        <code>{escapeLine(tool)}</code>
      </p>
      <p class="summary">{titleOf(row)}</p>
      {summary && (row.isCommand || (!words && language.value === "zh")) && (
        <small>{visible(said(words ?? summary))}</small>
      )}
      {row.erased && <p class="summary">{t("Its text was erased with the conversation or memory that held it.")}</p>}
      {error && <Problem text={visible(row.error_code === "rejected" ? error : explained(error, row.error_code))} />}
      <List>
        {[
          <Row
            key="who"
            title={who(row)}
            detail={t("Made by")}
            open={
              conversation && title !== undefined ? href("chat", conversation) : () => narrow({ from, words: client })
            }
          />,
          ...(from === "schedule"
            ? [<Row key="schedule" title={t("Schedules")} open={href("activity", "schedules")} />]
            : []),
          ...(conversation
            ? [<Row key="same" title={t("All calls of this conversation")} open={() => narrow({ conversation })} />]
            : []),
        ]}
      </List>
      <List>
        {files.map((file) => (
          <Row
            key={file.path}
            icon="file"
            title={escapeLine(file.path)}
            detail={[whatHappened(file, "done"), file.lost && t("Gone for good"), t("History")]
              .filter(Boolean)
              .join(" · ")}
            open={() => narrow({ file: file.real ?? file.path })}
          />
        ))}
      </List>
      {moreFiles > 0 && <small>{t("More files: {}", moreFiles)}</small>}
      {!undo && files.length > 0 && !["undo", "redo"].includes(tool) && <small>{t("It cannot be undone now")}</small>}
      {asked && (
        <Fold kind="arguments" summary={<span class="grow">{t("What was asked")}</span>}>
          <Code text={asked} />
        </Fold>
      )}
    </Sheet>
  );
}
