import { type Command, readProperty, runProgram } from "@lyra/platform/termux";
import { say, told, type Words } from "@lyra/tool-schemas";
import { shizukuChannel } from "../channels/shizuku.ts";
import type { CommandHost } from "../host.ts";
import { collect } from "../runner.ts";

const SETTING = "settings_enable_monitor_phantom_procs";
const LIMIT = "activity_manager max_phantom_processes";
const ANDROID_12 = 31;
const ANDROID_14 = 34;
const AS_SHELL = say`Run this through adb, Shizuku or root:`;

type Verdict = { state: "works" | "broken" | "untried"; message: string; words?: Words };

function cureFor(sdk: number): Words {
  if (sdk >= ANDROID_14) return say`In Developer options, turn on "Disable child process restrictions".`;
  if (sdk > ANDROID_12) return say`${AS_SHELL} settings put global ${SETTING} false`;
  // Without the first command, Google's services put the limit back within minutes.
  return say`${AS_SHELL} device_config set_sync_disabled_for_tests persistent; device_config put ${LIMIT} 2147483647`;
}

/** From Android 12 on, an app's processes are killed when there are over 32 or they work hard. Nothing before that. */
export async function checkPhantomKiller(host: CommandHost, shizuku: boolean): Promise<Verdict | undefined> {
  const env = host.env();
  const sdk = Number(await readProperty(env, "ro.build.version.sdk"));
  if (!(sdk >= ANDROID_12)) return undefined;
  const read = (line: string): Promise<string> =>
    (shizuku
      ? collect(host, shizukuChannel(host), line, { seconds: 10 })
      : runProgram(line.split(" ") as Command, { env, seconds: 10 })
    ).then(
      ({ stdout }) => stdout.toString().trim(),
      () => "",
    );
  // Android 12.0 ignores the switch, and has only the limit.
  const value =
    sdk === ANDROID_12
      ? await read(`device_config get ${LIMIT}`)
      : ((await readProperty(env, `persist.sys.fflag.override.${SETTING}`)) ??
        (await read(`settings get global ${SETTING}`)));
  if (sdk === ANDROID_12 && Number(value) >= 1000) {
    return { state: "works", ...told(say`its limit is lifted, though Android 12.0 can still end a busy process`) };
  }
  if (sdk > ANDROID_12 && /^(false|0)$/.test(value)) return { state: "works", ...told(say`off`) };
  return /^(true|\d+|null)$/.test(value)
    ? { state: "broken", ...told(say`On, so it may kill Lyra or a job. ${cureFor(sdk)}`) }
    : {
        state: "untried",
        ...told(say`Its state cannot be read. If Lyra or a job ends with signal 9: ${cureFor(sdk)}`),
      };
}
