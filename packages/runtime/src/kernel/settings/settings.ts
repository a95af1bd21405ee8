import { isObject } from "@lyra/platform";
import { LyraError, say, type Words } from "@lyra/tool-schemas";
import { type JsonObject, openJsonFile } from "./json-file.ts";
import { type Settings, settingsSchema } from "./schema.ts";

/** A setting's name: dotted as a person types it, or in parts where one of them may hold a dot. */
export type SettingKey = string | string[];

export interface SettingsFile {
  readonly file: string;
  /** The settings as they are now, also after another process changed them. Throws if the file is broken. */
  read(): Settings;
  get(key: SettingKey): unknown;
  /** `undefined` goes back to the default. A wrong value is refused, and changes nothing. */
  set(key: SettingKey, value: unknown): void;
  /** Sets a value as a person typed it: `30`, `true`, `["a"]` or plain text, whichever the setting takes. */
  setText(key: string, text: string): void;
  /** Replaces top-level fields with those that `change` derives from the current ones, under the lock. */
  update(change: (settings: Settings) => Partial<Settings>): void;
}

/** Runs a change to settings or secrets, one process at a time, and only for the owner. */
export type Exclusive = (work: () => void) => void;

const parts = (key: SettingKey): string[] => (typeof key === "string" ? key.split(".") : key);

function problems(raw: JsonObject): { path: string; text: Words }[] {
  return (settingsSchema.safeParse(raw).error?.issues ?? []).flatMap((issue) => {
    const at = (...more: string[]): string => [...issue.path, ...more].join(".");
    if (issue.code === "unrecognized_keys")
      return issue.keys.map((key) => ({ path: at(key), text: say`is not a setting` }));
    return { path: at(), text: say`is wrong (${issue.message.replace(/^Invalid \w+: /, "")})` };
  });
}

function withValue(tree: unknown, [key = "", ...rest]: string[], value: unknown): JsonObject {
  const fields = isObject(tree) ? tree : {};
  if (value === undefined && !Object.hasOwn(fields, key)) return fields;
  const changed = { ...fields, [key]: rest.length ? withValue(fields[key], rest, value) : value };
  if (changed[key] === undefined) delete changed[key];
  return changed;
}

export function openSettings(file: string, exclusive: Exclusive): SettingsFile {
  const json = openJsonFile(file, 1, (raw) => {
    // Generating a fast parser takes longer than this one parse.
    const parsed = settingsSchema.safeParse(raw, { jitless: true });
    if (parsed.success) return parsed.data;
    const [first] = problems(raw);
    throw new LyraError("failed", say`In ${file}, "${first?.path}" ${first?.text}. Edit the file.`, {
      next: { topic: "unset-setting", subject: first?.path },
    });
  });

  /** Refuses only new faults, so that a file with several can be mended one at a time. */
  function save(change: (raw: JsonObject) => JsonObject): void {
    exclusive(() => {
      const before = json.raw();
      const after = change(before);
      const known = problems(before).map(({ path }) => path);
      const fault = problems(after).find(({ path }) => !known.includes(path));
      if (fault)
        throw new LyraError("bad_arguments", `"${fault.path}" ${fault.text}.`, { next: { topic: "list-settings" } });
      json.write(after);
    });
  }

  const set = (key: SettingKey, value: unknown): void => save((raw) => withValue(raw, parts(key), value));

  return {
    file,
    read: json.read,
    set,
    update: (change) => save((raw) => ({ ...raw, ...change(json.read()) })),
    get(key) {
      const [top = ""] = parts(key);
      if (!Object.hasOwn(settingsSchema.shape, top)) {
        const names = Object.keys(settingsSchema.shape).join(", ");
        throw new LyraError("bad_arguments", `"${top}" is not a setting. The settings are ${names}.`);
      }
      return parts(key).reduce<unknown>((at, name) => (isObject(at) ? at[name] : undefined), json.read());
    },
    setText(key, text) {
      const takesText = !problems(withValue(json.raw(), parts(key), text)).some(({ path }) => path === key);
      set(key, takesText ? text : typedValue(text));
    },
  };
}

function typedValue(text: string): unknown {
  try {
    return JSON.parse(/^\s*(true|false)\s*$/i.test(text) ? text.toLowerCase() : text);
  } catch {
    return text;
  }
}
