import type { CallOptions } from "@lyra/approval-audit";
import type { Core } from "./core.ts";
import { lazy } from "./lazy.ts";
import { fixedPlaces } from "./places.ts";
import { openProcessRegistry } from "./store/process-registry.ts";

type Waits = Pick<CallOptions, "approve" | "ask">;

/** One piece of work's claim on the lock. */
export interface Hold {
  /** The same options, which let go while they wait for the person: that can take all night. */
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
}

export function openWakeLock(core: Core): WakeLock {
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

  async function unlockIfLast(): Promise<void> {
    if (holders().count().alive > 0) return;
    await run("termux-wake-unlock");
    // Another's lock may have landed just before that.
    if (holders().count().alive > 0) await run("termux-wake-lock");
  }

  async function match(wanted: boolean): Promise<void> {
    if (wanted === held) return;
    held = wanted;
    if (wanted) holders().join();
    else holders().leave();
    await (wanted ? run("termux-wake-lock") : unlockIfLast());
  }

  /** One step at a time, or a slow lock could land after its unlock. Work goes on without the lock if it fails. */
  function inTurn(step: () => Promise<unknown>): Promise<void> {
    if (termux) settled = settled.then(step).then(ignore, ignore);
    return settled;
  }

  const update = (): Promise<void> => inTurn(() => match(working.size > 0));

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
        waits++;
        change();
        try {
          return await wait(...args);
        } finally {
          waits--;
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
