import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import type { CallRow } from "../../src/api/audit.ts";
import { reverse as reverseCall } from "../chat/changes.tsx";
import { href } from "../route.ts";
import { DECISIONS, RISKS } from "../text/names.ts";
import { named, t, when } from "../text/translate.ts";
import { explained, toolName } from "../text/words.ts";
import { Code, visible } from "../ui/code.tsx";
import { Badge, Button, Problem } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { filter } from "./filter.ts";
import { outcome, ran, who } from "./words.ts";

export function CallSheet({ row, onChanged, onClose }: { row: CallRow; onChanged(): unknown; onClose(): void }): VNode {
  const {
    tool,
    summary,
    risk,
    decision,
    conversation,
    title,
    from,
    client,
    error,
    files = [],
    moreFiles,
    can,
    asked,
  } = row;
  const { text, tone } = outcome(row);
  function narrow(to: typeof filter.value): void {
    filter.value = to;
    onClose();
  }
  const reverse = (): Promise<unknown> => reverseCall(row.call, can ?? "undo").then(onChanged);
  return (
    <Sheet
      title={when(row.time)}
      onClose={onClose}
      footer={can && <Button key={can} icon={can} label={t(can === "redo" ? "Redo" : "Undo")} onClick={reverse} />}
    >
      <p class="facts">
        <Badge tone={tone}>{text}</Badge>
        {ran(row) && decision !== "safe" && <Badge>{named(DECISIONS, decision)}</Badge>}
        {risk && <Badge>{named(RISKS, risk)}</Badge>}
        <code>{toolName(tool)}</code>
      </p>
      {summary && <p class="summary">{visible(summary)}</p>}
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
        {files.map(({ path, added, removed }) => (
          <Row
            key={path}
            icon="file"
            title={escapeLine(path)}
            detail={[added + removed > 0 && `+${added} −${removed}`, t("History")].filter(Boolean).join(" · ")}
            open={() => narrow({ file: path })}
          />
        ))}
      </List>
      {moreFiles > 0 && <small>{t("More files: {}", moreFiles)}</small>}
      {!can && files.length > 0 && !["undo", "redo"].includes(tool) && <small>{t("It cannot be undone now")}</small>}
      {asked && (
        <Fold kind="arguments" summary={<span class="grow">{t("What was asked")}</span>}>
          <Code text={asked} />
        </Fold>
      )}
    </Sheet>
  );
}
