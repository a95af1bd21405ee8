import type { CallOptions } from "@lyra/approval-audit";
import { hint, say } from "@lyra/tool-schemas";
import type { Core } from "./core.ts";
import { lazy } from "./lazy.ts";
import { notify } from "./notify.ts";
import { fixedPlaces } from "./places.ts";
import { getMark, setMark } from "./store/marks.ts";
import { openProcessRegistry } from "./store/process-registry.ts";

/** Most answers come within this. Letting go for them would take the lock anew, with Android's dialog each time. */
const LINGER_MS = 2 * 60_000;
const EXPLAINED = "wake-lock-explained";

/** Holds the second from which the job's script takes the lock. */
export const awakeFromFile = (core: Pick<Core, "dataPath">): string => core.dataPath("service.awake");

type Waits = Pick<CallOptions, "approve" | "ask">;

/** One piece of work's claim on the lock. */
export interface Hold {
  /** The same options, which let go once they have waited a while for the person: that can take all night. */
  whileWorking<Options extends Waits>(options: Options): Options;
  release(): void;
}

/** Keeps the phone awake while any Lyra on this data folder works. Off a phone it does nothing. */
export interface WakeLock {
  /** Each lock and unlock starts a Java process, so work that is mostly brief gives `afterMs`. */
  hold(afterMs?: number): Hold;
  during<Value>(work: (hold: Hold) => Promise<Value>, afterMs?: number): Promise<Value>;
  /** Lets go of a lock that a killed Lyra left behind. */
  tidy(): Promise<void>;
  /** This is a phone, and the owner has not switched the lock off. */
  isUsed(): boolean;
}

export function openWakeLock(core: Core, lingerMs = LINGER_MS): WakeLock {
  const { termux } = fixedPlaces(core.env);
  // The lock is Termux's, not the caller's, so only the last process to finish may let go of it.
  const holders = lazy(() => openProcessRegistry(core.dataPath("awake")));
  const working = new Set<object>();
  let held = false;
  let settled = Promise.resolve();

  async function run(program: string): Promise<void> {
    const { runProgram } = await import("@lyra/platform/termux");
    await runProgram([program], { env: core.env, seconds: 10 }).catch(() => undefined);
  }

  function isUsed(): boolean {
    try {
      return termux && core.settings.read().wakeLock !== false;
    } catch {
      // Settings that do not parse are for the host to report.
      return termux;
    }
  }

  /** Unless Termux is exempt from battery optimisation, each new lock opens Android's dialog. No app can ask which. */
  async function explainOnce(): Promise<void> {
    const { findProgram } = await import("@lyra/platform/termux");
    if (!findProgram(core.env, "termux-wake-lock") || getMark(core.database(), EXPLAINED)) return;
    setMark(core.database(), EXPLAINED, true);
    await notify(core, {
      id: "wake-lock",
      title: say`Lyra keeps the phone awake while it works`,
      text: say`If Android asks whether Termux may always run in the background, allow it, or it will ask at every run.${hint("stop-wake-lock")}`,
    });
  }

  async function unlockIfLast(): Promise<void> {
    if (holders().count().alive > 0) return;
    await run("termux-wake-unlock");
    // Another's lock may have landed just before that.
    if (holders().count().alive > 0) await run("termux-wake-lock");
  }

  async function match(wanted: boolean): Promise<void> {
    if (wanted === held) return;
    held = wanted;
    if (wanted) explainOnce().catch(ignore);
    if (wanted) holders().join();
    else holders().leave();
    await (wanted ? run("termux-wake-lock") : unlockIfLast());
  }

  /** One step at a time, or a slow lock could land after its unlock. Work goes on without the lock if it fails. */
  function inTurn(step: () => Promise<unknown>): Promise<void> {
    if (termux) settled = settled.then(step).then(ignore, ignore);
    return settled;
  }

  const update = (): Promise<void> => inTurn(() => match(working.size > 0 && isUsed()));

  function hold(afterMs = 0): Hold {
    const claim = {};
    let [begun, waits, released] = [afterMs === 0, 0, false];
    function change(): void {
      if (begun && waits === 0 && !released) working.add(claim);
      else working.delete(claim);
      void update();
    }
    function begin(): void {
      begun = true;
      change();
    }
    const timer = begun || !termux ? undefined : setTimeout(begin, afterMs).unref();
    const excused = <Args extends unknown[], Answer>(wait?: (...args: Args) => Answer) =>
      wait &&
      (async (...args: Args): Promise<Awaited<Answer>> => {
        let isLong = false;
        function letGo(): void {
          isLong = true;
          waits++;
          change();
        }
        const lingering = termux ? setTimeout(letGo, lingerMs).unref() : undefined;
        try {
          return await wait(...args);
        } finally {
          clearTimeout(lingering);
          if (isLong) waits--;
          change();
        }
      });
    change();
    return {
      whileWorking: (options) => ({ ...options, approve: excused(options.approve), ask: excused(options.ask) }),
      release() {
        clearTimeout(timer);
        released = true;
        change();
      },
    };
  }

  core.onClose(() => {
    working.clear();
    return update();
  });

  return {
    hold,
    isUsed,
    async during(work, afterMs) {
      const own = hold(afterMs);
      try {
        return await work(own);
      } finally {
        own.release();
      }
    },
    tidy: () => inTurn(async () => holders().count().killed > 0 && unlockIfLast()),
  };
}

const ignore = (): void => {};
