import fs from "node:fs";
import { didYouMean } from "@lyra/platform";
import type { Preset, ProfileChanges } from "@lyra/runtime";
import { APIS, EFFORTS, parseHeaders } from "@lyra/runtime/internal";
import { defineCommand, type Invocation, UsageError } from "../command.ts";
import { approvalFlags, jsonFlag } from "../flags.ts";
import { decodeText, readInput } from "../input.ts";
import { print, printJson, printList } from "../output.ts";

const flags = {
  model: { value: "ID", about: "The model's id" },
  url: { value: "URL", about: "The base URL, unless NAME is a preset" },
  api: { value: "API", choices: APIS, about: "The format" },
  "key-stdin": { about: "Read the key from input" },
  "sign-in": { about: "Get an OpenRouter key in the browser" },
  header: { value: "TEXT", multiple: true, about: 'Send "Name: value", or the lines of @FILE' },
  reasoning: { value: "EFFORT", choices: [...EFFORTS, "default"], about: "How hard it thinks" },
  temperature: { value: "N", about: "From 0 to 2, or default" },
  window: { value: "TOKENS", about: "Its context window, or default" },
  "max-output": { value: "TOKENS", about: "The longest reply, or default" },
  fallback: { value: "NAME", about: "The profile for when it is down, or none" },
  name: { value: "NAME", about: "With edit: its new name" },
  yes: { ...approvalFlags.yes, about: "With add local: install and download unasked" },
  ...jsonFlag,
} as const;

export const command = defineCommand({
  flags,
  actions: [
    {
      usage: "[list]",
      about: "List your models; * marks the one in use",
      run({ lyra, flags }) {
        const current = lyra.models.current();
        const stored = lyra.models.list().map((profile) => ({ ...profile, active: profile.name === current?.name }));
        const fromVariables = current && !current.name ? [{ ...current, name: "(variables)", active: true }] : [];
        return printList([...fromVariables, ...stored], {
          json: flags.json,
          row: ({ active, name, model, baseUrl }) => [`${active ? "*" : " "} ${name}`, `${model} at ${baseUrl}`],
          empty: "No model is set up. Run: lyra models add",
        });
      },
    },
    {
      usage: "add [NAME]",
      about: "Set one up: by questions, or with NAME by flags",
      async run(cli, name?: string) {
        if (name?.toLowerCase() === "local" && !cli.flags.url) return addLocal(cli);
        if (name !== undefined) return addByFlags(cli, name);
        await (await import("../chat/model-set-up.ts")).setUpModel(cli);
      },
    },
    {
      usage: "edit NAME",
      about: "Change one, by the same flags",
      async run(cli, name) {
        const changes = { ...(await changesOf(cli.flags)), name: cli.flags.name };
        if (!cli.flags["sign-in"] && Object.values(changes).every((value) => value === undefined)) {
          throw new UsageError("Nothing to change. Give a flag, such as --model ID or --reasoning low.");
        }
        const signal = cli.flags["sign-in"] ? await signInAgain(cli, name) : undefined;
        await cli.lyra.models.edit(name, { ...changes, signedIn: !!signal || undefined }, signal);
        print(`Changed ${name}${changes.name ? `, which is now ${changes.name.trim()}` : ""}.`);
      },
    },
    { usage: "show [NAME]", about: "Show its settings, window and prices", run: show },
    {
      usage: "use NAME",
      about: "Use this one from now on",
      async run({ lyra }, name) {
        lyra.models.use(name);
        print(`Lyra now uses ${lyra.models.current()?.model}.`);
      },
    },
    {
      usage: "remove NAME",
      about: "Forget one, with its key or download",
      async run({ lyra }, name) {
        const active = (): string | undefined => lyra.models.list().find((each) => each.active)?.name;
        const before = active();
        lyra.models.remove(name);
        const now = active();
        print(`Removed ${name}.${now && now !== before ? ` Lyra now uses ${now}.` : ""}`);
      },
    },
  ],
  notes: `The key is tried before anything is saved. LYRA_API, LYRA_BASE_URL, LYRA_MODEL and LYRA_API_KEY choose a model with no set-up, and beat what is saved.

  lyra models add local [--model FILE|OWNER/NAME]
  lyra models add openrouter --sign-in
  lyra models add deepseek --key-stdin < key.txt
  lyra models add home --model qwen3 --url http://127.0.0.1:8080/v1
  lyra models edit home --reasoning low --header @headers.txt`,
});

async function addLocal(cli: Invocation<typeof flags>): Promise<void> {
  const { setUpLocalModel } = await import("../local-set-up.ts");
  const name = await setUpLocalModel(cli, { wanted: cli.flags.model, use: true, signal: cli.stopSignal() });
  print(`${name} runs on this device, and Lyra now uses it.`);
}

/** Gives the signal that Ctrl-C aborts from then on. */
async function signIn(cli: Invocation<typeof flags>, baseUrl: string, preset?: Preset): Promise<AbortSignal> {
  if (!preset?.signsIn) throw new UsageError("Only OpenRouter has a sign-in. Give a key with --key-stdin.");
  const signal = cli.stopSignal();
  await (await import("../browser-sign-in.ts")).finishSignIn(cli, await cli.lyra.models.signIn(baseUrl, signal));
  return signal;
}

function signInAgain(cli: Invocation<typeof flags>, name: string): Promise<AbortSignal> {
  const { list, presets } = cli.lyra.models;
  const profile = list().find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (!profile) throw new UsageError("There is no such model profile. List them with: lyra models");
  const preset = presets.find((each) => each.baseUrl === profile.baseUrl || each.name === profile.name);
  return signIn(cli, cli.flags.url ?? profile.baseUrl, preset);
}

async function addByFlags(cli: Invocation<typeof flags>, name: string): Promise<void> {
  const { lyra, flags: given } = cli;
  const preset = lyra.models.presets.find((known) => known.name === name.toLowerCase());
  const baseUrl = given.url ?? preset?.baseUrl;
  const model = given.model ?? preset?.model;
  const presets = lyra.models.presets.map((known) => known.name);
  if (!baseUrl) {
    throw new UsageError(
      `"${name}" is not a preset. ${didYouMean(name, presets) ?? `Give --url, or use one of ${presets.join(", ")}.`}`,
    );
  }
  if (!model) throw new UsageError("The model is missing. Name it with --model ID.");
  const { headers = {}, ...changes } = await changesOf(given);
  const signal = given["sign-in"] ? await signIn(cli, baseUrl, preset) : undefined;
  const valued = (fields: object): [string, unknown][] => Object.entries(fields).filter(([, value]) => value != null);
  const extras = Object.fromEntries(
    valued({ ...changes, headers: given.header && Object.fromEntries(valued(headers)) }),
  );
  const saved = await lyra.models.setUp(
    name,
    {
      ...extras,
      api: given.api ?? preset?.api ?? "openai-chat",
      baseUrl,
      model,
    },
    signal,
  );
  print(`${model} answers, and is saved as ${saved}.`);
  if (saved.toLowerCase() === name.toLowerCase()) return;
  print(`${name} is kept as it was. To change that one instead, use: lyra models edit`);
}

function numberOf(flag: string, typed: string | undefined): number | null | undefined {
  if (typed === undefined || typed.toLowerCase() === "default") return typed === undefined ? undefined : null;
  if (/^\d*\.?\d+$/.test(typed.trim())) return Number(typed);
  throw new UsageError(`--${flag} takes a plain number, or default.`);
}

function headerLines(typed: string): string {
  if (!typed.startsWith("@")) return typed;
  const file = typed.slice(1);
  if (!fs.existsSync(file)) throw new UsageError(`--header names ${file}, which does not exist.`);
  return decodeText(fs.readFileSync(file), file);
}

async function changesOf(given: Invocation<typeof flags>["flags"]): Promise<ProfileChanges> {
  if (given["sign-in"] && given["key-stdin"]) throw new UsageError("Give --sign-in or --key-stdin, not both.");
  return {
    api: given.api,
    baseUrl: given.url,
    model: given.model,
    reasoning: given.reasoning === "default" ? null : given.reasoning,
    temperature: numberOf("temperature", given.temperature),
    contextWindow: numberOf("window", given.window),
    maxOutputTokens: numberOf("max-output", given["max-output"]),
    fallback: /^(none|default)$/i.test(given.fallback ?? "") ? null : given.fallback,
    headers: given.header && parseHeaders(given.header.map(headerLines).join("\n")),
    apiKey: given["key-stdin"] ? await readInput({ maxBytes: 16 * 1024 }) : undefined,
  };
}

async function show({ lyra: { models }, flags: given }: Invocation<typeof flags>, name?: string): Promise<void> {
  const profile = name
    ? models.list().find((each) => each.name.toLowerCase() === name.toLowerCase())
    : models.current();
  if (!profile) throw new UsageError("There is no such model profile. List them with: lyra models");
  const { name: label, maxOutputTokens: _, ...facts } = models.describe(profile.model, profile.baseUrl);
  const all = { label, ...facts, ...profile };
  if (given.json) return printJson(all);
  const { prices, vision } = all;
  const lacks = all.name === undefined ? undefined : models.lacks(all.name);
  const rows = Object.entries({
    Model: label ? `${all.model} (${label})` : all.model,
    Address: `${all.baseUrl} (${all.api})`,
    Key: lacks?.key && "none is stored",
    Window: all.contextWindow ? `${all.contextWindow.toLocaleString("en")} tokens` : "not known",
    Pictures: vision === undefined ? "not known" : vision ? "yes" : "no",
    Price: prices
      ? `$${prices.input} in, $${prices.cached} cached, $${prices.output} out, a million tokens`
      : "not known",
    Reasoning: all.reasoning,
    Temperature: all.temperature,
    "Longest reply": all.maxOutputTokens,
    Fallback: all.fallback,
    Headers: all.headers && Object.keys(all.headers).join(", "),
    "Not stored": lacks?.headers.join(", ") || undefined,
  });
  return printList(
    rows.filter(([, value]) => value !== undefined),
    { row: ([field, value]) => [field, String(value)], empty: "" },
  );
}
