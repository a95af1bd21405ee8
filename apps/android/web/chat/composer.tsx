import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, type Output } from "../api.ts";
import { conversation, go } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { Icon } from "../ui/icon.tsx";
import type { Loading } from "../ui/loading.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { chat, questions } from "../watch.ts";
import { addToDraft, draftFiles, draftText } from "./draft.ts";

const ModelPicker = onDemand(() => import("../settings/models.tsx"), "ModelPicker");

/** The draft is cleared at once, so that typing can go on, and comes back if the message did not arrive. */
async function send(): Promise<void> {
  const [text, files] = [draftText.value, draftFiles.value];
  if (!text.trim() && files.length === 0) return;
  const question = questions.value.find((asked) => asked.conversation === conversation.value);
  draftText.value = "";
  draftFiles.value = [];
  try {
    if (question && files.length === 0) await call("questions/answer", { id: question.id, answer: text });
    else go("chat", await call("chat/send", { conversation: conversation.value || undefined, text, files }));
    document.querySelector(".thread")?.scrollTo(0, 0);
  } catch (error) {
    draftText.value = [text, draftText.value].filter(Boolean).join("\n");
    draftFiles.value = [...files, ...draftFiles.value];
    throw error;
  }
}

function Attachments(): VNode {
  const files = draftFiles.value;
  return (
    <ul class="chips">
      {files.map((file, index) => (
        <li key={index} class="chip">
          {file.type === "image/jpeg" ? (
            <img src={`data:${file.type};base64,${file.data}`} alt="" />
          ) : (
            <Icon name="file" />
          )}
          <span>{file.name}</span>
          <Button
            look="bare"
            icon="close"
            label={t("Remove {}", file.name)}
            onClick={() => (draftFiles.value = files.toSpliced(index, 1))}
          />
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
  const empty = !draftText.value.trim() && draftFiles.value.length === 0;

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [draftText.value]);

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
      {draftFiles.value.length > 0 && <Attachments />}
      <textarea
        // A password belongs in its own masked field: a draft is shown and kept.
        disabled={asked?.secret}
        ref={box}
        rows={1}
        aria-label={t("Message")}
        placeholder={t(asked ? "Type an answer" : running ? "Add to the task" : "Ask Lyra")}
        value={draftText.value}
        onInput={(event) => (draftText.value = event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onPaste={(event) => attach(event.clipboardData?.files)}
      />
      <div class="composer-row">
        <input ref={picker} type="file" multiple hidden onChange={(event) => attach(event.currentTarget.files)} />
        <Button look="bare" icon="add" label={t("Attach photos or files")} onClick={() => picker.current?.click()} />
        <button type="button" class="model" aria-haspopup="dialog" onClick={() => setPicking(true)}>
          <span class="unseen">{t("Model")} </span>
          <span>{models.data?.current?.model}</span>
          <Icon name="down" />
        </button>
        {running && (
          <Button
            look="bare"
            icon="stop"
            label={t("Stop")}
            onClick={() => call("chat/stop", { id: conversation.value })}
          />
        )}
        <Button look="bare primary" icon="send" label={t("Send")} disabled={empty} onClick={send} />
      </div>
      {picking && <ModelPicker models={models} onClose={() => setPicking(false)} />}
    </div>
  );
}
