import { clip, escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { SOURCES } from "../text/names.ts";
import { named, type Phrase, t, when } from "../text/translate.ts";
import { Badge, Button } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { say } from "../ui/messages.tsx";
import { Search } from "../ui/search.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { CallSheet } from "./call-sheet.tsx";
import { filter } from "./filter.ts";
import { UndoSpace } from "./undo-space.tsx";
import { outcome, titleOf, who } from "./words.ts";

const PAGE = 50;
const KINDS: Record<string, Phrase> = { changes: "Changes", refused: "Refused", failed: "Failed" };
const makers = (): Record<string, Phrase> => {
  const { app: _, ...others } = SOURCES;
  return { owner: "You", ...others };
};

async function verify(): Promise<void> {
  const found = await call("audit/verify", {});
  if (!found.ok) throw new Error(t("The log was altered at row {}.", found.seq));
  say(t("The log is intact. Rows: {}", found.rows - (found.unchecked ?? 0)));
}

function Filters({ onClose }: { onClose(): void }): VNode {
  const now = filter.value;
  const select = (name: "only" | "from", label: string, options: Record<string, Phrase>): VNode => (
    <label class="field">
      {label}
      <select name={name}>
        <option value="">{t("All")}</option>
        {Object.entries(options).map(([value, phrase]) => (
          <option key={value} value={value} selected={value === now[name]}>
            {t(phrase)}
          </option>
        ))}
      </select>
    </label>
  );
  function apply(chosen: typeof now): void {
    filter.value = { words: now.words, conversation: now.conversation, ...chosen };
    onClose();
  }
  return (
    <Sheet title={t("Filter")} onClose={onClose}>
      <Form action={t("Apply")} onSubmit={apply}>
        <Field name="file" label={t("Changed this file or folder")} initial={now.file} />
        <div class="pair">
          {select("only", t("Kind"), KINDS)}
          {select("from", t("Made by"), makers())}
          <Field name="since" kind="date" label={t("From the day")} initial={now.since} />
          <Field name="until" kind="date" label={t("To the day")} initial={now.until} />
        </div>
      </Form>
    </Sheet>
  );
}

/** The filters in force, each with a way to drop it. */
function Chips(): VNode | null {
  const { file, only, from, since, until, conversation } = filter.value;
  const chips = Object.entries({
    file: file && escapeLine(file.replace(/^\.\//, "")),
    only: only && named(KINDS, only),
    from: from && named(makers(), from),
    since: since && t("From {}", since),
    until: until && t("To {}", until),
    conversation: conversation && t("One conversation"),
  }).filter(([, text]) => text);
  if (chips.length === 0) return null;
  const drop = (name: string): unknown => (filter.value = { ...filter.value, [name]: undefined });
  return (
    <ul class="filters">
      {chips.map(([name, text]) => (
        <li key={name}>
          <span>{text}</span>
          <Button look="bare" icon="close" label={t("Remove {}", text)} onClick={() => drop(name)} />
        </li>
      ))}
    </ul>
  );
}

export function Audit(): VNode {
  const { limit = PAGE, ...narrowed } = filter.value;
  const found = useApi("audit/search", { ...narrowed, limit: limit + 1 });
  const [open, setOpen] = useState<number>();
  const [filtering, setFiltering] = useState(false);
  const chosen = found.data?.find(({ seq }) => seq === open);
  const filtered = Object.values(narrowed).some(Boolean);
  return (
    <>
      <div class="line">
        <Search
          value={narrowed.words ?? ""}
          onChange={(words) => (filter.value = { ...filter.value, words, limit: PAGE })}
        />
        <Button look="bare" icon="settings" label={t("Filter")} onClick={() => setFiltering(true)} />
        <Button look="bare" icon="shield" label={t("Check that the log is intact")} onClick={verify} />
      </div>
      <Chips />
      {!filtered && <UndoSpace />}
      <Loaded from={found}>
        {(calls) => (
          <>
            <List
              empty={["activity", t(filtered ? "Nothing matches." : "Everything that Lyra does is recorded here.")]}
            >
              {calls.slice(0, limit).map((row) => (
                <Row
                  key={row.seq}
                  open={() => setOpen(row.seq)}
                  title={clip(titleOf(row), 100)}
                  detail={`${when(row.time)} · ${who(row)}`}
                >
                  <Badge tone={outcome(row).tone}>{outcome(row).text}</Badge>
                </Row>
              ))}
            </List>
            {calls.length > limit && (
              <Button label={t("Show more")} onClick={() => (filter.value = { ...narrowed, limit: limit + PAGE })} />
            )}
          </>
        )}
      </Loaded>
      {chosen && <CallSheet row={chosen} onClose={() => setOpen(undefined)} />}
      {filtering && <Filters onClose={() => setFiltering(false)} />}
    </>
  );
}
