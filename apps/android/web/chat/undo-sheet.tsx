import { escapeLine } from "@lyra/platform";
import { mapContent } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Output } from "../api.ts";
import { summaryLine } from "../text/actions.ts";
import { grouped, type Phrase, t } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { Code } from "../ui/code.tsx";
import { Button } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Search } from "../ui/search.tsx";
import { useSettled } from "../ui/settled.ts";
import { Sheet } from "../ui/sheet.tsx";
import { Paged } from "./changes.tsx";
import { UnlessReversing } from "./reversing.tsx";

type Preview = Output<"changes/preview">;
type File = Preview["files"][number];

const MOST_UNSEARCHED = 12;

const STAYS: Record<NonNullable<File["stays"]>, Phrase> = {
  lost: "Gone for good: no copy was kept",
  changed: "Changed since, so it stays as it is",
  taken: "Stays, as something else is now where it was",
  blocked: "Stays, as it depends on something that stays",
  shared: "Other work may have changed it",
  "too large": "It may not be the command's, and is too large to keep",
  "last trace": "It may be all that is left of a file that cannot come back",
  unchosen: "Not undone",
  "not redone": "Not undone",
};

const canGoBack = ({ final }: File): boolean => !final;

function workOf({ work, to = "" }: File): string {
  return work === "move" ? t("Move back to {}", escapeLine(to)) : t(work === "remove" ? "Remove" : "Restore");
}

function Tick({ file, ticked, onChange }: { file: File; ticked: boolean; onChange(): void }): VNode {
  const { path, folder, stays, meanwhile, diff, words } = file;
  const caution = stays ? STAYS[stays] : meanwhile && "Changed meanwhile, by the command or by something else";
  return (
    <div class="change">
      <label class="line tick">
        <input type="checkbox" checked={ticked} disabled={!canGoBack(file)} onChange={onChange} />
        <span class="row-text">
          <span>{words ? said(mapContent(words, escapeLine)) : escapeLine(folder ? `${path}/` : path)}</span>
          {canGoBack(file) && !words && <small>{workOf(file)}</small>}
          {caution && <small class="caution">{t(caution)}</small>}
        </span>
      </label>
      {diff && (
        <Fold kind="lines" summary={<span class="grow">{t("What changes")}</span>}>
          <Code diff text={diff} />
        </Fold>
      )}
    </div>
  );
}

interface UndoSheetProps {
  id: string;
  preview: Preview;
  onChoose(choice: { skip?: true; leave?: string[] }): unknown;
  onClose(): void;
}

export function UndoSheet({ id, preview, onChoose, onClose }: UndoSheetProps): VNode {
  const { summary, files, leaves } = preview;
  const settled = useSettled();
  const possible = files.filter(canGoBack);
  const [unticked, setUnticked] = useState(() => new Set(possible.flatMap(({ key, stays }) => (stays ? key : []))));
  const [query, setQuery] = useState("");
  const isTicked = (file: File): boolean => canGoBack(file) && !unticked.has(file.key);
  const count = files.filter(isTicked).length;

  const wanted = query.trim().toLowerCase();
  const needsThought = ({ stays, meanwhile }: File): number => Number(!!(stays || meanwhile));
  const found = files
    .filter(({ path, to = "" }) => `${path}\n${to}`.toLowerCase().includes(wanted))
    .sort((a, b) => needsThought(b) - needsThought(a));
  const offered = found.filter(canGoBack);

  function set(these: File[], ticked: boolean): void {
    const next = new Set(unticked);
    for (const { key } of these) next[ticked ? "delete" : "add"](key);
    setUnticked(next);
  }

  const footer =
    possible.length > 0 ? (
      <Button
        look="primary"
        label={t("Undo {} of {}", grouped(count), grouped(files.length))}
        disabled={!settled || count === 0}
        onClick={() => onChoose({ leave: [...unticked] })}
      />
    ) : (
      <Button label={t("Forget it")} disabled={!settled} onClick={() => onChoose({ skip: true })} />
    );
  return (
    <Sheet
      title={t(possible.length > 0 ? "What goes back?" : "It cannot be undone now")}
      footer={<UnlessReversing id={id}>{footer}</UnlessReversing>}
      onClose={onClose}
    >
      <p class="summary">{t("What was done: {}", summaryLine(summary, true))}</p>
      {leaves.map((line, index) => (
        <small key={index} class="caution">
          {t("Cannot be taken back: {}", said(mapContent(line, escapeLine)))}
        </small>
      ))}
      {possible.length === 0 && <small>{t("You can keep the files as they are, and forget this change.")}</small>}
      {files.length > MOST_UNSEARCHED && (
        <div class="line">
          <Search value={query} onChange={setQuery} />
        </div>
      )}
      <div class="changes">
        {offered.length > 1 && (
          <label class="line tick all">
            <input
              type="checkbox"
              checked={offered.every(isTicked)}
              indeterminate={offered.some(isTicked) && !offered.every(isTicked)}
              onChange={() => set(offered, !offered.every(isTicked))}
            />
            {t(wanted ? "All that match ({})" : "All ({})", grouped(offered.length))}
          </label>
        )}
        {found.length === 0 && <small>{t("Nothing matches.")}</small>}
        <Paged key={wanted} items={found}>
          {(file) => (
            <Tick key={file.key} file={file} ticked={isTicked(file)} onChange={() => set([file], !isTicked(file))} />
          )}
        </Paged>
      </div>
    </Sheet>
  );
}
