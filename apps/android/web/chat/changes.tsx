// The files that a call changes or changed, each with what happens to it.
import { escapeLine } from "@lyra/platform";
import type { FileAction, PlannedChange } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { UndoState } from "../../src/reversible.ts";
import { iconOf } from "../files/paths.ts";
import { grouped, type Phrase, t } from "../text/translate.ts";
import { Badge, Button } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Icon } from "../ui/icon.tsx";
import { onDemand } from "../ui/on-demand.tsx";

const ChangeDetails = onDemand(() => import("./change-details.tsx"), "ChangeDetails");

/** Before a yes, what changes in so few files is shown unasked. */
const MOST_OPENED = 3;
const MOST_UNFOLDED = 8;
const PAGE = 100;

/** What is lost comes first. */
const ACTIONS: Record<FileAction, { planned: Phrase; done: Phrase }> = {
  deleted: { planned: "Delete", done: "Deleted" },
  changed: { planned: "Change", done: "Changed" },
  moved: { planned: "Move", done: "Moved" },
  copied: { planned: "Copy", done: "Copied" },
  created: { planned: "Create", done: "Created" },
};

/** A call that waits for its yes, with its id if its draft can be looked into, or one that has run. */
export type Stage = { is: "planned"; waiting?: string } | { is: "done"; undo?: UndoState };

export function Paged<Item>({ items, children }: { items: Item[]; children(item: Item, at: number): VNode }): VNode {
  const [count, setCount] = useState(PAGE);
  return (
    <>
      {items.slice(0, count).map(children)}
      {items.length > count && (
        <Button
          look="quiet"
          label={t("Show more ({} left)", grouped(items.length - count))}
          onClick={() => setCount(count * 2)}
        />
      )}
    </>
  );
}

export function whatHappened({ action, from }: Pick<PlannedChange, "action" | "from">, stage: Stage["is"]): string {
  const verb = action ? t(ACTIONS[action][stage]) : "";
  return from ? t("{} from {}", verb, escapeLine(from)) : verb;
}

interface ChangeProps {
  change: PlannedChange;
  stage: Stage;
  stays: boolean;
  startOpen: boolean;
}

function Change({ change, stage, stays, startOpen }: ChangeProps): VNode {
  const { path, added, removed, diff, details, action, folder, lost } = change;
  const isUndone = stage.is === "done" && !!stage.undo?.redo && !stays && !lost;
  const shown = folder ? `${path}/` : path;
  const hasLines = action !== "deleted";
  const summary = (
    <>
      <Icon name={action === "deleted" ? "trash" : iconOf(shown)} />
      <span class="row-text">
        <span class="path">{escapeLine(shown)}</span>
        {action && <small>{whatHappened(change, stage.is)}</small>}
      </span>
      {lost && <Badge tone="bad">{t(stage.is === "done" ? "Gone for good" : "No undo")}</Badge>}
      {stays && !lost && <Badge tone="warn">{t("Not undone")}</Badge>}
      {hasLines && added > 0 && <span class="plus">+{added}</span>}
      {hasLines && removed > 0 && <span class="minus">−{removed}</span>}
    </>
  );
  const isThere = stage.is === "done" ? action !== "deleted" && !isUndone : !!(change.source ?? stage.waiting);
  const kind = `change ${action ?? ""} ${isUndone ? "undone" : ""}`;
  if (!diff && !details && (folder || !isThere)) return <div class={`${kind} line`}>{summary}</div>;
  return (
    <Fold kind={kind} summary={summary} startOpen={startOpen}>
      <ChangeDetails change={change} stage={stage} isThere={isThere && !folder} />
    </Fold>
  );
}

/** Many are folded, under a line for each thing that happens to them. */
export function Changes({ changes, stage }: { changes: PlannedChange[]; stage: Stage }): VNode | null {
  if (changes.length === 0) return null;
  const stayed = new Set(stage.is === "done" ? stage.undo?.stayed : []);
  const stands = ({ path, lost }: PlannedChange): number => (lost ? 2 : Number(stayed.has(path)));
  const showsAll = stage.is === "planned" && changes.length <= MOST_OPENED;
  const row = (change: PlannedChange, at: number): VNode => (
    <Change
      key={`${at} ${change.path}`}
      change={change}
      stage={stage}
      stays={stayed.has(change.path)}
      startOpen={showsAll && !!(change.diff || change.details)}
    />
  );
  const groups = Object.entries(ACTIONS).map(([name, words]) => ({
    name,
    verb: t(words[stage.is]),
    own: changes.filter(({ action = "changed" }) => action === name).sort((a, b) => stands(b) - stands(a)),
  }));
  if (changes.length <= MOST_UNFOLDED) return <div class="changes">{groups.flatMap(({ own }) => own).map(row)}</div>;
  return (
    <div class="changes">
      {groups.map(({ name, verb, own }) => {
        const lost = own.filter((change) => change.lost).length;
        const summary = (
          <>
            <Icon name={name === "deleted" ? "trash" : "files"} />
            <span class="grow">{t("{}: {}", verb, grouped(own.length))}</span>
            {lost > 0 && <Badge tone="bad">{t("{}: {}", t("No undo"), grouped(lost))}</Badge>}
          </>
        );
        return (
          own.length > 0 && (
            <Fold key={name} kind="change many" summary={summary}>
              <Paged items={own}>{row}</Paged>
            </Fold>
          )
        );
      })}
    </div>
  );
}
