import type { Command } from "@lyra/platform/termux";
import { defineTool, joined, LyraError, say, type Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { change } from "./plans.ts";
import type { Termux } from "./termux.ts";

// Chinese is the slowest, at about four characters a second.
const CHARACTERS_A_SECOND = 3;

export function speak(termux: Termux): Tool {
  return defineTool({ ...schemas.speak, ...termux.needs("termux-tts-speak") }, ({ text, language }, { signal }) => {
    const [tongue, ...rest] = language?.split(/[-_]/) ?? [];
    const region = rest.find((part) => part.length < 4);
    const command: Command = ["termux-tts-speak"];
    if (tongue) command.push("-l", tongue.toLowerCase());
    if (region) command.push("-n", region.toUpperCase());
    async function speak(): Promise<string> {
      await termux.act(command, { signal, input: text, seconds: 20 + Math.ceil(text.length / CHARACTERS_A_SECOND) });
      return "Asked Android to say it. If nothing was heard, check the music volume and the text-to-speech settings.";
    }
    return change("speaker", say`Say this aloud`, speak, text);
  });
}

interface Level {
  stream: string;
  volume: number;
  max_volume: number;
}

/** Android counts in steps, and may keep another level, as under Do Not Disturb. So the result is read back. */
async function setVolume(termux: Termux, stream: string, percent: number, signal: AbortSignal): Promise<object> {
  async function read(): Promise<Level> {
    const level = (await termux.list<Level>(["termux-volume"], { signal })).find((one) => one.stream === stream);
    if (level?.max_volume) return level;
    throw new LyraError("not_found", `This phone has no ${stream} volume. Try another stream.`);
  }
  const percentOf = ({ volume, max_volume }: Level): number => Math.round((100 * volume) / max_volume);
  const before = await read();
  // Quiet must not round down to silent.
  const steps = Math.max(Math.round((percent * before.max_volume) / 100), Math.sign(percent));
  await termux.act(["termux-volume", stream, String(steps)], { signal });
  const after = await read();
  const note = after.volume === steps ? undefined : "Android kept another level. Do Not Disturb may be on.";
  return { stream, volume: percentOf(after), volume_before: percentOf(before), note };
}

const STREAMS = {
  music: say`music`,
  ring: say`ring`,
  alarm: say`alarm`,
  notification: say`notification`,
  call: say`call`,
  system: say`system`,
};

export function setDevice(termux: Termux): Tool {
  const unavailable = (): string | undefined =>
    termux.needs("termux-volume").unavailable?.() && termux.needs("termux-torch").unavailable?.();
  return defineTool({ ...schemas.setDevice, unavailable }, ({ torch, volume, stream = "music" }, { signal }) => {
    const light = torch === undefined ? undefined : torch ? "on" : "off";
    const parts = [
      volume !== undefined && say`the ${STREAMS[stream]} volume to ${volume}%`,
      light && (torch ? say`the torch on` : say`the torch off`),
    ];
    if (!parts.some(Boolean)) throw new LyraError("bad_arguments", "Give torch, volume or both.");
    return change("torch and volume", say`Turn ${joined(parts, " and ")}`, async () => {
      const content = volume === undefined ? undefined : await setVolume(termux, stream, volume, signal);
      if (!light) return { ...content };
      await termux.act(["termux-torch", light], { signal }).catch((error: unknown) => {
        // The volume is set all the same.
        throw error instanceof LyraError ? new LyraError(error.code, error.message, { content }) : error;
      });
      return { ...content, torch: `Asked Android to turn it ${light}. It gives no confirmation.` };
    });
  });
}
