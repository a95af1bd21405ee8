// JavaScript that runs inside the sandbox, before the script. It is text, so that no bundler rewrites it.
// A script can tamper with all of it and gain nothing: each call is checked by the gate, outside.
import { LONGEST_ARGUMENTS, LONGEST_OUTPUT, LONGEST_RETURNED, MOST_UNANSWERED } from "./protocol.ts";

/** Gives `tools`, `input` and `console` to the script, and `run`, `addItems`, `settle`, `noteRejection` and `idle` to the host. */
export const PRELUDE = String.raw`(send, print, end, input) => {
  const { parse, stringify } = JSON;
  // Further calls wait here, where memory is capped, and not in the host.
  const MOST_SENT = 16;
  const MOST_SENT_CHARACTERS = 1e6;
  const calls = new Map();
  const unhandled = new Map();
  let made = 0;
  let sent = 0;
  let answered = 0;
  let sentCharacters = 0;
  let unansweredCharacters = 0;
  let outcome;

  function plain(key, value) {
    if (value instanceof Promise) throw new TypeError("A promise was used as a value. Put await before the call.");
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set) return [...value];
    if (value instanceof Error) return String(value);
    const isUnwritable = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
    return isUnwritable ? String(value) : value;
  }

  // Tools take local times, and JSON's UTC could put a date on the day before.
  function localTime(date, key) {
    const local = new Date(date - date.getTimezoneOffset() * 60000);
    if (Number.isNaN(+local)) throw new TypeError('The arguments hold an invalid date at "' + key + '".');
    // JavaScript reads "2026-03-08" as midnight in UTC, so this may be meant as a day or as a time.
    if (date % 86400000 === 0 && +local !== +date)
      throw new TypeError('Give the date at "' + key + '" as local text, such as 2026-03-08 or 2026-03-08 09:30.');
    return local.toISOString().slice(0, 19).replace("T", " ").replace(/( 00:00)?:00$/, "");
  }

  // JSON would turn these into null, and a sum that went wrong into an empty cell.
  function argument(key, value) {
    if (typeof value === "number" && !Number.isFinite(value))
      throw new TypeError("The arguments hold " + value + ' at "' + key + '". Check the numbers that it came from.');
    return this[key] instanceof Date ? localTime(this[key], key) : plain(key, value);
  }

  function sendWaiting() {
    while (sent < made && sent - answered < MOST_SENT && sentCharacters < MOST_SENT_CHARACTERS) {
      const waiting = calls.get(++sent);
      send(sent, waiting.tool, waiting.json);
      waiting.json = undefined;
      sentCharacters += waiting.length;
    }
  }

  function call(tool, args = {}) {
    // Made now, so that its stack has the line of the call.
    const error = new Error();
    return new Promise((resolve, reject) => {
      const json = stringify(args, argument) ?? "{}";
      const weight = /[^\0-\xff]/.test(json) ? 3 : 1;
      const length = json.length * weight;
      const tooLarge = (message) => Object.assign(error, { name: "tools." + tool, message, code: "too_large" });
      if (length > ${LONGEST_ARGUMENTS})
        throw tooLarge("Its arguments are over " + ${LONGEST_ARGUMENTS} / weight + " characters. Do it in parts.");
      if (unansweredCharacters + length > ${MOST_UNANSWERED})
        throw tooLarge("Too much text is waiting in calls that have not ended. Await each call before the next.");
      unansweredCharacters += length;
      calls.set(++made, { tool, json, length, error, resolve, reject });
      sendWaiting();
    });
  }

  function shown(value) {
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    try {
      return stringify(value, plain) ?? "undefined";
    } catch {
      return String(value);
    }
  }

  function fail(error) {
    const { name, message, stack, code } = error instanceof Error ? error : { message: shown(error) };
    const text = (value) => (typeof value === "string" ? value.slice(0, 4000) : undefined);
    end(false, stringify({ name: text(name), message: text(message) ?? "", stack: text(stack), code: text(code) }));
  }

  const log = (...values) => void print(values.map((value) => shown(value).slice(0, ${LONGEST_OUTPUT + 1})).join(" ") + "\n");
  globalThis.console = { log, info: log, warn: log, error: log, debug: log, table: log };
  globalThis.input = input === undefined ? {} : parse(input);
  globalThis.tools = new Proxy({}, {
    get: (_, name) => (typeof name === "string" && name !== "then" && name !== "toJSON" ? (args) => call(name, args) : undefined),
  });

  return {
    run(script) {
      script().then((value) => (outcome = { value }), fail);
    },
    addItems(id, field, json) {
      const lists = (calls.get(id).lists ??= Object.create(null));
      (lists[field] ??= []).push(...parse(json));
    },
    settle(id, ok, json) {
      const { tool, length, error, lists, resolve, reject } = calls.get(id);
      calls.delete(id);
      answered++;
      sentCharacters -= length;
      unansweredCharacters -= length;
      sendWaiting();
      if (ok) return resolve(lists ? { ...parse(json), ...lists } : parse(json));
      const { code, message } = parse(json);
      reject(Object.assign(error, { name: "tools." + tool, message, code }));
    },
    noteRejection(promise, reason, isHandled) {
      if (isHandled) unhandled.delete(promise);
      else unhandled.set(promise, reason);
    },
    // Calls that nothing awaits are part of the job too, so it ends only when they have, and fails if they did.
    idle() {
      if (calls.size > 0) return;
      if (unhandled.size > 0) return fail(unhandled.values().next().value);
      if (!outcome) return fail("It waits for a promise that nothing can settle.");
      try {
        end(true, (stringify(outcome.value, plain) ?? "null").slice(0, ${LONGEST_RETURNED}));
      } catch (error) {
        fail(error);
      }
    },
  };
}`;
