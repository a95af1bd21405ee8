import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { WaitingQuestion } from "../../src/runs.ts";
import { call, type Output } from "../api.ts";
import { conversation, go, route } from "../route.ts";
import { t } from "../text/translate.ts";
import { fixed } from "../text/words.ts";
import { Button } from "../ui/controls.tsx";
import { Icon } from "../ui/icon.tsx";
import type { Loading } from "../ui/loading.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { chat, questions } from "../watch.ts";
import { addToDraft, draftOf, type MessageDraft } from "./draft.ts";
import { ScriptNames } from "./saved-scripts.tsx";
import { scrollToEnd } from "./scroller.tsx";
import { Dictate } from "./voice.tsx";

const ModelPicker = onDemand(() => import("../settings/models.tsx"), "ModelPicker");

/** A tool knows its options by their English, however they were shown. */
const asOption = (typed: string, { words, options = [] }: WaitingQuestion): string =>
  (words && options.find((option) => fixed(option) === typed.trim())) || typed;

/** The draft is cleared at once, so that typing can go on, and comes back if the message did not arrive. */
async function send(): Promise<void> {
  const [from, draft] = [conversation.value, draftOf()];
  // If a file is left out, the person should know before the rest goes.
  while (draft.reading.value.length > 0) if (!(await draft.ready)) return;
  const [text, files] = [draft.text.value, draft.files.value];
  if (!text.trim() && files.length === 0) return;
  const question = questions.value.find((asked) => asked.conversation === from);
  draft.text.value = "";
  draft.files.value = [];
  try {
    if (question) await call("questions/answer", { id: question.id, answer: asOption(text, question), files });
    else {
      const id = await call("chat/send", { conversation: from || undefined, text, files });
      if (!from) follow(id, draft);
    }
    if (conversation.value === from) scrollToEnd();
  } catch (error) {
    draft.text.value = [text, draft.text.value].filter(Boolean).join("\n");
    draft.files.value = [...files, ...draft.files.value];
    throw error;
  }
}

/** Opens the conversation that has just begun, with what was typed since, unless the person has gone to another. */
function follow(id: string, { text }: MessageDraft): void {
  if (conversation.value) return;
  [draftOf(id).text.value, text.value] = [text.value, ""];
  conversation.value = id;
  if (route.value[0] === "chat") go("chat", id);
}

function Attachments({ draft }: { draft: MessageDraft }): VNode | null {
  const [files, reading] = [draft.files.value, draft.reading.value];
  if (files.length + reading.length === 0) return null;
  return (
    <ul class="chips">
      {files.map((file, index) => (
        <li key={index} class="chip">
          {"data" in file && file.type === "image/jpeg" ? (
            <img src={`data:${file.type};base64,${file.data}`} alt="" />
          ) : (
            <Icon name="file" />
          )}
          <span>{file.name || t("Picture")}</span>
          <Button
            look="bare"
            icon="close"
            label={t("Remove {}", file.name || t("Picture"))}
            onClick={() => (draft.files.value = files.toSpliced(index, 1))}
          />
        </li>
      ))}
      {reading.map(({ name }, index) => (
        <li key={`reading ${index}`} class="chip" aria-busy>
          <Icon name="clock" />
          <span>{name}</span>
        </li>
      ))}
    </ul>
  );
}

export function Composer({ models }: { models: Loading<Output<"models/list">> }): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [picking, setPicking] = useState(false);
  const running = chat.value?.running === "here";
  const asked = questions.value.find((question) => question.conversation === conversation.value);
  const draft = draftOf();
  const empty = !draft.text.value.trim() && draft.files.value.length + draft.reading.value.length === 0;

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [draft.text.value]);

  function onKeyDown(event: KeyboardEvent): void {
    // On a phone Enter is a new line, and with an input method it picks a word.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !matchMedia("(hover)").matches) return;
    event.preventDefault();
    void send();
  }

  function attach(list?: FileList | null): void {
    void addToDraft({ text: "", files: [...(list ?? [])] });
    if (picker.current) picker.current.value = "";
  }

  return (
    <div class="composer">
      {!asked && /^[/／]\S*$/.test(draft.text.value) && (
        <ScriptNames draft={draft} onPick={() => box.current?.focus()} />
      )}
      <Attachments draft={draft} />
      <textarea
        // A password belongs in its own masked field: a draft is shown and kept.
        disabled={asked?.secret}
        ref={box}
        rows={1}
        aria-label={t("Message")}
        placeholder={t(asked ? "Type an answer" : running ? "Add to the task" : "Ask Lyra")}
        value={draft.text.value}
        onInput={(event) => (draft.text.value = event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onPaste={(event) => attach(event.clipboardData?.files)}
      />
      <div class="composer-row">
        <input ref={picker} type="file" multiple hidden onChange={(event) => attach(event.currentTarget.files)} />
        <Button look="bare" icon="add" label={t("Attach photos or files")} onClick={() => picker.current?.click()} />
        <button type="button" class="model" aria-haspopup="dialog" onClick={() => setPicking(true)}>
          <span class="unseen">{t("Model")} </span>
          <span>{models.data && (models.data.current?.model ?? t("No model"))}</span>
          <Icon name="down" />
        </button>
        {!asked?.secret && <Dictate key={`voice ${conversation.value}`} draft={draft} />}
        {running && (
          <Button
            look="bare"
            icon="stop"
            label={t("Stop")}
            onClick={() => call("chat/stop", { id: conversation.value })}
          />
        )}
        <Button
          key={conversation.value || "new"}
          look="bare primary"
          icon="send"
          label={t("Send")}
          disabled={empty}
          onClick={send}
        />
      </div>
      {picking && <ModelPicker models={models} onClose={() => setPicking(false)} />}
    </div>
  );
}
