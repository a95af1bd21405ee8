// Speech through Termux:API, for a page whose browser has none.

import { askTermuxApi, callTermuxApi, termuxApiMissing } from "@lyra/platform/termux";
import { LyraError } from "@lyra/tool-schemas";
import * as z from "zod";
import { procedure } from "./procedure.ts";

// Android reports silence, and words that it could not make out, as errors.
const NOTHING_HEARD = /ERROR_(SPEECH_TIMEOUT|UNKNOWN)/;

export function voiceApi() {
  const { env } = process;
  return {
    "voice/abilities": procedure({}, () => ({
      listen: !termuxApiMissing(env, "termux-dialog"),
      speak: !termuxApiMissing(env, "termux-tts-speak"),
    })),
    // Unlike termux-speech-to-text, which knows only English, the dialog listens in the phone's language.
    "voice/listen": procedure({}, async (_, signal): Promise<string> => {
      try {
        const { text = "" }: { text?: string } = await askTermuxApi(["termux-dialog", "speech"], {
          env,
          seconds: 90,
          signal,
        });
        return text;
      } catch (error) {
        if (error instanceof LyraError && NOTHING_HEARD.test(error.message)) return "";
        throw error;
      }
    }),
    "voice/speak": procedure(
      { text: z.string().max(1000), language: z.string().regex(/^[a-z]{2,3}$/) },
      async ({ text, language }, signal) => {
        const seconds = 20 + Math.ceil(text.length / 3);
        await callTermuxApi(["termux-tts-speak", "-l", language], { env, seconds, signal, input: text });
      },
    ),
  };
}
