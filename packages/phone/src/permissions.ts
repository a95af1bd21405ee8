import { type Command, findProgram, runProgram } from "@lyra/platform/termux";
import { LyraError, reasonFor, say, told, type Words } from "@lyra/tool-schemas";
import { readNotifications } from "./notifications.ts";
import type { TermuxOptions } from "./options.ts";
import { openTermux, type Termux } from "./termux.ts";

/** What trying one permission showed. Unless it is `granted`, the message says how to grant it. */
export interface PermissionCheck {
  name: string;
  state: "granted" | "missing" | "untried";
  message: string;
  /** The message, for a host to translate. */
  words?: Words;
}

// These only read, and what they print is thrown away.
const LISTS: [name: string, command: Command][] = [
  ["Contacts permission", ["termux-contact-list"]],
  ["SMS permission", ["termux-sms-list", "-l", "1"]],
  ["Call log permission", ["termux-call-log", "-l", "1"]],
];
const OTHERS: [name: string, command: Command][] = [
  ["Microphone permission", ["termux-microphone-record", "-i"]],
  ["Location permission", ["termux-location", "-p", "passive", "-r", "last"]],
];

function attempt(name: string, work: Promise<unknown>): Promise<PermissionCheck> {
  return work.then(
    () => ({ name, state: "granted", ...told(say`granted`) }),
    (error: unknown) => ({ name, state: "missing", ...told(reasonFor(error)) }),
  );
}

/** `am` checks the permission before it looks for an app, and no app has this action, so nothing opens. */
async function overOtherApps(termux: Termux, signal?: AbortSignal): Promise<PermissionCheck> {
  const name = "Display over other apps";
  const command: Command = ["am", "start", "--check-draw-over-apps-permission", "-a", "app.lyra.NOTHING"];
  const answer = await runProgram(command, { env: termux.env(), seconds: 10, signal }).catch(() => undefined);
  const said = `${answer?.stdout}${answer?.stderr}`;
  if (/unable to resolve/i.test(said)) return { name, state: "granted", ...told(say`granted`) };
  return {
    name,
    state: /display over other apps/i.test(said) && !/unknown option/i.test(said) ? "missing" : "untried",
    ...told(
      say`Without it, alarms, calls and sharing work only while Termux is in front. Allow it under Settings > Apps > Termux > Display over other apps.`,
    ),
  };
}

/** Tries each permission that can be tried with no effect. For a missing one, Android shows its own prompt. */
export async function* tryPermissions(
  options: TermuxOptions & { signal?: AbortSignal } = {},
): AsyncGenerator<PermissionCheck> {
  const termux = openTermux(options);
  const how = { signal: options.signal, seconds: 10 };
  if (findProgram(termux.env(), "am")) yield await overOtherApps(termux, how.signal);
  // Without the app, every check would wait out its time.
  const app = await attempt("Phone permissions", termux.text(["termux-battery-status"], { ...how, seconds: 5 }));
  if (app.state !== "granted") {
    yield { name: app.name, state: "untried", ...told(say`Not tried, since Termux:API does not answer.`) };
    return;
  }
  for (const [name, command] of LISTS) yield await attempt(name, termux.list(command, how));
  for (const [name, command] of OTHERS) {
    const answered = termux.text(command, how).then((said) => {
      if (!said.trim())
        throw new LyraError(
          "failed",
          say`${command[0]} gave an empty answer. Check Termux:API's permissions in Android's settings.`,
        );
    });
    yield await attempt(name, answered);
  }
  yield await attempt("Notification access", readNotifications(termux, how.signal));
  yield {
    name: "Camera, calls and sending SMS",
    state: "untried",
    ...told(
      say`Not tried, since a check would use them. Android asks at first use, or allow them under Settings > Apps > Termux:API > Permissions.`,
    ),
  };
}
