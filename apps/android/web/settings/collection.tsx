import { clip } from "@lyra/platform";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import type { IconName } from "../ui/icon.tsx";
import { List, Row, Screen } from "../ui/layout.tsx";
import { Loaded, type Loading } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";

interface CollectionProps<Item> {
  title: string;
  items: Loading<Item[]>;
  empty: [IconName, string];
  row(item: Item): { title: string; detail?: ComponentChildren; controls?: ComponentChildren };
  remove(item: Item): Promise<unknown>;
  /** What else follows from removing it. */
  removalNote?(item: Item): string | undefined;
  /** Absent, with `form`, where things are added elsewhere. */
  addLabel?: string;
  /** The form that adds an item or, if it is `editable`, changes one. It passes its work to `done`. */
  form?(done: (work?: Promise<unknown>) => Promise<void>, item?: Item): VNode;
  editable?: boolean;
  /** Names an item in the title of its sheet. */
  nameOf?(item: Item): string;
  /** Shown above the list. */
  note?: ComponentChildren;
}

/** A settings page that lists things, adds them in a sheet, and removes them after a question. */
export function Collection<Item>({
  title,
  items,
  empty,
  row,
  remove,
  removalNote,
  addLabel,
  form,
  editable,
  nameOf,
  note,
}: CollectionProps<Item>): VNode {
  const [editing, setEditing] = useState<{ item?: Item }>();
  const close = (): void => setEditing(undefined);
  async function askToRemove(item: Item, title: string): Promise<void> {
    const text = [title, removalNote?.(item)].filter(Boolean).join("\n\n");
    if (await confirm({ title: t("Remove this?"), text, action: t("Remove") })) await items.reload(remove(item));
  }
  return (
    <Screen
      title={title}
      back={href("settings")}
      dock={addLabel && <Button look="primary" icon="add" label={addLabel} onClick={() => setEditing({})} />}
    >
      {note}
      <Loaded from={items}>
        {(all) => (
          <List empty={empty}>
            {all.map((item) => {
              const { title, detail, controls } = row(item);
              return (
                <Row
                  key={title}
                  title={<span class="clamped">{title}</span>}
                  detail={detail}
                  open={editable ? () => setEditing({ item }) : undefined}
                >
                  {controls}
                  <Button
                    look="bare"
                    icon="trash"
                    label={t("Remove {}", clip(title, 80))}
                    onClick={() => askToRemove(item, title)}
                  />
                </Row>
              );
            })}
          </List>
        )}
      </Loaded>
      {editing && form && addLabel && (
        <Sheet title={editing.item ? (nameOf?.(editing.item) ?? t("Edit")) : addLabel} onClose={close}>
          {form((work) => items.reload(work).then(close), editing.item)}
        </Sheet>
      )}
    </Screen>
  );
}
