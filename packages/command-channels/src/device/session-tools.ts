import { fittedSize } from "@lyra/platform";
import {
  defineTool,
  LyraError,
  type Output,
  type Plan,
  say,
  type Tool,
  type ToolContext,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/device";
import type { CommandHost } from "../host.ts";
import { keyScript, typingScript } from "./input.ts";
import { paste, requireClipboard } from "./paste.ts";
import type { ScreenReading } from "./screen.ts";
import type { ScreenElement } from "./screen-dump.ts";
import { listScreen, nameOf } from "./screen-list.ts";
import { type DeviceSession, endSession, findSession, lastScreen, openSession, rememberScreen } from "./sessions.ts";

const PNG = Buffer.from("\x89PNG", "latin1");
const DONE = { content: "Done. Read the screen to see the result." };

/** A point of a scaled screenshot, in the screen's own pixels. */
const onScreen = (scale: number, ...point: number[]): number[] => point.map((value) => Math.round(value * scale));

/** What one call does within a session. */
interface SessionAction {
  summary: Words;
  reads?: boolean;
  run(phone: Phone): Promise<Output>;
}

interface Phone {
  look(): Promise<ScreenReading>;
  actOn(view: ScreenReading, script: string): Promise<Buffer>;
  openApp(name: string): Promise<void>;
}

/** The tools that read and drive the screen, under one approval that runs out. */
export function createSessionTools(host: CommandHost, approvalWaiting: () => boolean, isScaled = false): Tool[] {
  function inSession(id: string, context: ToolContext, prepare: (session: DeviceSession) => SessionAction): Plan {
    const { conversation, signal } = context;
    // Asked again just before each touch, since looking at the screen takes seconds.
    function permit(): DeviceSession {
      const session = findSession(host, id, conversation);
      if (!approvalWaiting()) return session;
      throw new LyraError("blocked", say`An approval is waiting. The screen cannot be used until it is answered.`);
    }
    const { summary, reads, run } = prepare(permit());
    return worded({
      risk: reads ? "sensitive" : "changes",
      summary,
      effects: [{ action: reads ? "see" : "touch", resource: "screen" }],
      readsPrivate: reads,
      session: id,
      async run() {
        const screen = await import("./screen.ts");
        return run({
          look: () => screen.look(host, signal),
          actOn: (view, script) => permit() && screen.actOn(host, view, script, signal),
          openApp: (name) => permit() && screen.openApp(host, name, signal),
        });
      },
    });
  }

  return [
    defineTool(schemas.deviceStartSession, ({ purpose, minutes = 10 }, { conversation, signal }) =>
      worded({
        risk: "destructive",
        summary: say`Let Lyra read and drive the screen for ${minutes} min: ${purpose}`,
        effects: [{ action: "touch", resource: "screen" }],
        preview: {
          kind: "text",
          text: say`Purpose: ${purpose}\n\nFor ${minutes} min Lyra can see, tap and type in any other app without asking again, and what it sees goes to the model. Typing may replace what is on the clipboard.`,
        },
        async run() {
          await (await import("./screen.ts")).shell(host, "true", signal);
          const { id, expires } = openSession(host, minutes, conversation);
          return { content: { session_id: id, expires: new Date(expires).toISOString() } };
        },
      }),
    ),
    defineTool(schemas.deviceReadScreen, ({ session_id, offset }, context) =>
      inSession(session_id, context, (session) => ({
        summary: say`Read the screen`,
        reads: true,
        async run(phone) {
          const { screen, problem } = await phone.look();
          if (!screen) {
            const next = "That happens while something moves. Try again, or use device_screenshot.";
            throw new LyraError("failed", `The screen cannot be read (${problem}). ${next}`);
          }
          rememberScreen(host, session, screen.elements);
          return { content: listScreen(screen, offset) };
        },
      })),
    ),
    defineTool(schemas.deviceScreenshot, ({ session_id }, context) =>
      inSession(session_id, context, () => ({
        summary: say`Take a screenshot`,
        reads: true,
        run: (phone) => screenshot(phone, isScaled),
      })),
    ),
    defineTool(schemas.deviceTap, ({ session_id, element, x, y, scale = 1 }, context) =>
      inSession(session_id, context, (session) => {
        if (element && x === undefined && y === undefined) return tapElement(lastScreen(host, session), element);
        if (element || x === undefined || y === undefined)
          throw new LyraError("bad_arguments", "Give either element, or both x and y.");
        const point = onScreen(scale, x, y);
        return touch(say`Tap ${point.join()}`, `input tap ${point.join(" ")}`);
      }),
    ),
    defineTool(schemas.deviceSwipe, ({ session_id, x1, y1, x2, y2, duration_ms = 300, scale = 1 }, context) =>
      inSession(session_id, context, () => {
        const [from, to] = [onScreen(scale, x1, y1), onScreen(scale, x2, y2)];
        return touch(
          say`Swipe from ${from.join()} to ${to.join()}`,
          `input swipe ${[...from, ...to, duration_ms].join(" ")}`,
        );
      }),
    ),
    defineTool(schemas.deviceType, ({ session_id, text }, context) =>
      inSession(session_id, context, () => typing(host, text, context.signal)),
    ),
    defineTool(schemas.devicePressKey, ({ session_id, key }, context) =>
      inSession(session_id, context, () => touch(say`Press ${key}`, keyScript(key))),
    ),
    // It presses nothing, so it may run while Termux is in front, which is where every session begins.
    defineTool(schemas.deviceOpenApp, ({ session_id, package: name }, context) =>
      inSession(session_id, context, () => ({
        summary: say`Open ${name}`,
        run: (phone) => phone.openApp(name).then(() => DONE),
      })),
    ),
    defineTool(schemas.deviceEndSession, ({ session_id }, { conversation }) => {
      const session = findSession(host, session_id, conversation);
      return worded({
        risk: "safe",
        summary: say`End the device session`,
        effects: [],
        async run() {
          endSession(host, session);
          return { content: "The session has ended." };
        },
      });
    }),
  ];
}

function touch(summary: Words, script: string, check?: (view: ScreenReading) => void): SessionAction {
  return {
    summary,
    async run(phone) {
      const view = await phone.look();
      check?.(view);
      await phone.actOn(view, script);
      return DONE;
    },
  };
}

function typing(host: CommandHost, text: string, signal: AbortSignal): SessionAction {
  const summary = say`Type ${text.length} characters`;
  const script = typingScript(text);
  if (script) return touch(summary, script);
  requireClipboard(host);
  return {
    summary: say`${summary}, by way of the clipboard`,
    async run(phone) {
      const view = await phone.look();
      return paste(host, { text, screen: view.screen }, () => phone.actOn(view, keyScript("paste")), signal);
    },
  };
}

function tapElement(elements: ScreenElement[], number: number): SessionAction {
  const element = elements[number - 1];
  if (!element) throw new LyraError("not_found", `There is no element ${number}. Use one from device_read_screen.`);
  const { x, y } = element;
  return touch(say`Tap ${nameOf(element)} at ${x},${y}`, `input tap ${x} ${y}`, ({ screen }) => {
    if (screen?.elements.some((now) => now.x === x && now.y === y && nameOf(now) === nameOf(element))) return;
    throw new LyraError("conflict", say`Element ${number} is no longer there, so nothing was tapped.`, {
      instruction: "Read the screen again.",
    });
  });
}

async function screenshot(phone: Phone, isScaled: boolean): Promise<Output> {
  const printed = await phone.actOn(await phone.look(), "screencap -p");
  // A phone with several displays prints a warning first.
  const start = printed.indexOf(PNG);
  const png = printed.subarray(start);
  if (start < 0 || png.length < 24) throw new LyraError("failed", "screencap gave no picture. Use device_read_screen.");
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const seen = isScaled ? fittedSize(width, height) : { width, height };
  const scale = Number((Math.max(width, height) / Math.max(seen.width, seen.height)).toFixed(4));
  const scaled = ` The picture is ${seen.width}x${seen.height}: to tap or swipe at points in it, add "scale": ${scale}.`;
  return {
    content: `The screen, ${width}x${height}.${scale > 1 ? scaled : ""} A protected window comes out black.`,
    media: [{ mime_type: "image/png", data: png.toString("base64") }],
  };
}
