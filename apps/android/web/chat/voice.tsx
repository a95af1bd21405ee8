// Dictation and reading aloud: by the browser where it can, and else by Termux:API. Neither is offered without one.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../api.ts";
import { language, t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { report, say } from "../ui/messages.tsx";
import type { MessageDraft } from "./draft.ts";
import { tongueOf } from "./tongue.ts";

interface Recognition {
  lang: string;
  interimResults: boolean;
  onresult(event: { results: SpeechRecognitionResultList }): void;
  onerror(event: { error: string }): void;
  onend(): void;
  start(): void;
  stop(): void;
}
type Listening = Record<"SpeechRecognition" | "webkitSpeechRecognition", (new () => Recognition) | undefined>;

const { SpeechRecognition, webkitSpeechRecognition } = window as unknown as Listening;
// A WebView may have the name, with no service behind it.
const Recogniser = signal(window.LyraShell ? undefined : (SpeechRecognition ?? webkitSpeechRecognition));
const voices = signal<SpeechSynthesisVoice[]>([]);
const termux = signal<{ listen?: boolean; speak?: boolean }>({});
let reading: AbortController | undefined;

/** Finds out what can listen and speak here. */
export async function findVoices(): Promise<void> {
  const look = (): unknown => (voices.value = window.speechSynthesis?.getVoices() ?? []);
  if (window.speechSynthesis) speechSynthesis.onvoiceschanged = look;
  look();
  termux.value = await call("voice/abilities", {});
}

/** The device's own variant of a language, if that is the one it is set to. */
const variant = (tongue: string): string =>
  navigator.language.startsWith(tongue) ? navigator.language : tongue === "zh" ? "zh-CN" : tongue;

function hearInBrowser(recognition: Recognition, heard: (text: string) => void, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    recognition.lang = variant(language.value);
    recognition.interimResults = true;
    recognition.onresult = ({ results }) => heard(Array.from(results, (result) => result[0]?.transcript).join(""));
    recognition.onerror = ({ error }) => {
      if (error === "no-speech" || error === "aborted") return;
      if (error === "not-allowed" || error === "audio-capture")
        return reject(new Error(t("Allow the microphone for this page, and try again.")));
      // Many browsers have the interface and cannot reach a service.
      Recogniser.value = undefined;
      const next = termux.value.listen ? "Tap again to use Termux:API." : "Use the keyboard's microphone instead.";
      reject(new Error(`${t("This browser cannot reach its speech service.")} ${t(next)}`));
    };
    recognition.onend = resolve;
    signal.onabort = () => recognition.stop();
    recognition.start();
  });
}

/** A button that starts `work`, and stops it when tapped again or taken off the screen. */
function useToggle(work: (stop: AbortController) => Promise<void>): [on: boolean, toggle: () => void] {
  const [stop, setStop] = useState<AbortController>();
  useEffect(() => () => stop?.abort(), [stop]);
  function start(): void {
    const started = new AbortController();
    setStop(started);
    work(started)
      .catch(report)
      .finally(() => setStop((now) => (now === started ? undefined : now)));
  }
  return [!!stop, stop ? () => setStop(undefined) : start];
}

/** What is said lands in the draft, unsent. */
export function Dictate({ draft: { text } }: { draft: MessageDraft }): VNode | null {
  const [on, toggle] = useToggle(async ({ signal }) => {
    let [before, written] = [text.value, text.value];
    let said = "";
    function heard(words: string): void {
      // It was sent or changed meanwhile, and a later guess must not undo that.
      if (text.value !== written && said) return;
      if (!said) before = text.value;
      said = words;
      text.value = written = before + (/[!-~]$/.test(before) && words ? " " : "") + words;
    }
    if (Recogniser.value) await hearInBrowser(new Recogniser.value(), heard, signal);
    else heard(await call("voice/listen", {}, signal));
    if (!said && !signal.aborted) say(t("Nothing was heard."));
  });
  if (!Recogniser.value && !termux.value.listen) return null;
  return (
    <span class={on ? "listening" : undefined}>
      <Button look="bare" icon="microphone" label={t(on ? "Stop dictating" : "Dictate")} onClick={toggle} />
    </span>
  );
}

function speak(text: string, tongue: string, signal: AbortSignal): Promise<void> {
  if (voices.value.length === 0) return call("voice/speak", { text, language: tongue }, signal);
  return new Promise((resolve, reject) => {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: variant(tongue) });
    // One on the device keeps the reply here.
    utterance.voice = voices.value.find((voice) => voice.localService && voice.lang.startsWith(tongue)) ?? null;
    utterance.onend = () => resolve();
    utterance.onerror = () => (signal.aborted ? resolve() : reject(new Error(t("It could not be read aloud."))));
    signal.onabort = () => speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
  });
}

/** The text as it is drawn, with a line for each block, item and cell, and no block of code at any depth. */
function spokenText(node: Node): string {
  if (!(node instanceof Element)) return node.nodeValue?.replace(/\s+/g, " ") ?? "";
  if (node.matches("figure, br")) return "\n";
  const text = Array.from(node.childNodes, spokenText).join("");
  return getComputedStyle(node).display.startsWith("inline") ? text : `\n${text}\n`;
}

/** Reads the message that it stands in as it is drawn, so with no marks, and without its blocks of code. */
export function ReadAloud(): VNode | null {
  const place = useRef<HTMLSpanElement>(null);
  const [on, toggle] = useToggle(async (stop) => {
    reading?.abort();
    reading = stop;
    const blocks = place.current?.closest(".message")?.querySelectorAll(":scope > .prose, :scope > p");
    const text = Array.from(blocks ?? [], spokenText).join("\n");
    // A sentence at a time: Termux cannot be stopped within one, and Chrome cuts a long one off.
    for (const { segment } of new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(text))
      for (const piece of segment.trim().match(/.{1,200}(?=\s|$)|.{1,200}/gsu) ?? [])
        if (!stop.signal.aborted) await speak(piece, tongueOf(piece, text, navigator.language), stop.signal);
  });
  if (voices.value.length === 0 && !termux.value.speak) return null;
  return (
    <span ref={place}>
      <Button
        look="bare"
        icon={on ? "stop" : "speaker"}
        label={t(on ? "Stop reading" : "Read aloud")}
        onClick={toggle}
      />
    </span>
  );
}
