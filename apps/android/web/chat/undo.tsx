// Whether each call's changes still hold, and taking them back.
import type { Text } from "@lyra/tool-schemas";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { UndoState } from "../../src/reversible.ts";
import { ApiError, call, type Input, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { Code } from "../ui/code.tsx";
import { Button } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { useApi } from "../ui/loading.tsx";
import { confirm, reportWords, say } from "../ui/messages.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { UnlessReversing } from "./reversing.tsx";

const UndoSheet = onDemand(() => import("./undo-sheet.tsx"), "UndoSheet");

/** By call. */
export const undoStates = signal<Output<"changes/state">>({});

const ticking = signal<{ id: string; preview: Output<"changes/preview"> } | undefined>(undefined);

/** Keeps `undoStates` current for these calls, wherever they are undone. */
export function WatchChanges({ calls }: { calls: string[] }): null {
  const { data } = useApi("changes/state", { calls });
  useEffect(() => {
    if (data) undoStates.value = data;
  }, [data]);
  return null;
}

const hasCode = (error: unknown, code: string): error is ApiError => error instanceof ApiError && error.code === code;

/** Gives false if the person said no. */
export async function unlessRejected(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    if (hasCode(error, "rejected")) return false;
    throw error;
  }
}

/** There is room for one passing line, and the card shows the outcome too. */
const tell = (outcome: string, warning?: Text): unknown => (warning ? reportWords(warning) : say(outcome));

function takeBack(choice: Input<"changes/undo">): Promise<boolean> {
  const ended = ({ partly, warning }: Output<"changes/undo">): unknown =>
    tell(t(choice.skip ? "Done" : partly ? "Undone in part" : "Undone"), warning);
  return unlessRejected(call("changes/undo", choice).then(ended));
}

/** A lone file that can go back needs no tick, and its undo is approved like any change. */
async function undo(id: string): Promise<void> {
  try {
    const preview = await call("changes/preview", { call: id });
    if (preview.files.length > 1 || preview.files[0]?.stays) ticking.value = { id, preview };
    else await takeBack({ call: id });
  } catch (error) {
    if (!hasCode(error, "conflict")) throw error;
    const text = `${error.message}\n\n${t("You can keep the files as they are, and forget this change.")}`;
    if (await confirm({ title: t("It cannot be undone now"), text, action: t("Forget it") }))
      await takeBack({ call: id, skip: true });
  }
}

const redo = (id: string): Promise<boolean> =>
  unlessRejected(call("changes/redo", { call: id }).then(({ warning }) => tell(t("Done"), warning)));

/** What an undo could not find, and so left where it is. */
export function NotFound({ state }: { state?: UndoState }): VNode | null {
  if (!state?.missing?.length) return null;
  return (
    <Fold kind="change" summary={<span class="grow caution">{t("Not found: moved or deleted since")}</span>}>
      <Code text={state.missing.map((name) => said(name)).join("\n")} />
    </Fold>
  );
}

export function UndoButtons({ id, state, look }: { id: string; state?: UndoState; look?: "quiet" }): VNode {
  return (
    <UnlessReversing id={id}>
      {state?.undo && <Button look={look} icon="undo" label={t("Undo")} onClick={() => undo(id)} />}
      {state?.redo && <Button look={look} icon="redo" label={t("Redo")} onClick={() => redo(id)} />}
    </UnlessReversing>
  );
}

/** The sheet with a tick for each file, on whichever screen Undo was tapped. */
export function Undoing(): VNode | null {
  if (!ticking.value) return null;
  const { id, preview } = ticking.value;
  const close = (): unknown => (ticking.value = undefined);
  return (
    <UndoSheet
      key={id}
      preview={preview}
      id={id}
      onChoose={async (choice) => (await takeBack({ call: id, ...choice })) && close()}
      onClose={close}
    />
  );
}
