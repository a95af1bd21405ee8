// Saved scripts within the chat: on its empty screen, and as `/NAME` is typed.
import { escapeLine, fold } from "@lyra/platform";
import type { VNode } from "preact";
import { call } from "../api.ts";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { Row } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import type { MessageDraft } from "./draft.ts";

const MOST_SHOWN = 4;

/** Runs a saved script in a new conversation, and shows that. What it would change is still asked about. */
export async function runScript(name: string, input = ""): Promise<void> {
  const id = await call("chat/send", { text: `/${name} ${input}`.trim(), files: [] });
  location.assign(href("chat", id));
}

/** One tap runs one. */
export function ScriptButtons(): VNode | null {
  const scripts = useApi("scripts/list", {}).data ?? [];
  if (scripts.length === 0) return null;
  return (
    <section class="script-buttons" aria-label={t("Saved scripts")}>
      {scripts.slice(0, MOST_SHOWN).map(({ name }) => (
        <Button key={name} icon="play" label={name} onClick={() => runScript(name)} />
      ))}
      <a class="button quiet" href={href("scripts")}>
        {t("All scripts")}
      </a>
    </section>
  );
}

/** The names that start as the draft does. A tap completes one, and leaves room for its input. */
export function ScriptNames({ draft: { text }, onPick }: { draft: MessageDraft; onPick(): void }): VNode | null {
  const typed = fold(text.value.slice(1));
  const scripts = useApi("scripts/list", {}).data?.filter(({ name }) => name.startsWith(typed)) ?? [];
  if (scripts.length === 0) return null;
  function pick(name: string): void {
    text.value = `/${name} `;
    onPick();
  }
  return (
    <ul class="script-names" aria-label={t("Saved scripts")}>
      {scripts.map(({ name, description }) => (
        <Row key={name} title={`/${name}`} detail={escapeLine(description)} open={() => pick(name)} />
      ))}
    </ul>
  );
}
