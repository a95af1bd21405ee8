import { didYouMean } from "@lyra/tool-schemas/internal";
import { defineCommand, type Invocation, UsageError } from "../command.ts";
import { approvalFlags, jsonFlag } from "../flags.ts";
import { readInput } from "../input.ts";
import { print, printList } from "../output.ts";

const flags = {
  model: { value: "ID", about: "With add: the model's id" },
  url: { value: "URL", about: "With add: the base URL, unless NAME is a preset" },
  api: {
    value: "API",
    choices: ["openai-chat", "openai-responses", "anthropic", "gemini"],
    about: "With add: the format",
  },
  "key-stdin": { about: "With add: read the key from input" },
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
        lyra.models.remove(name);
        print(`Removed ${name}.`);
      },
    },
  ],
  notes: `The key is tried before anything is saved. LYRA_API, LYRA_BASE_URL, LYRA_MODEL and LYRA_API_KEY choose a model with no set-up, and beat what is saved.

  lyra models add local [--model FILE|OWNER/NAME]
  lyra models add deepseek --key-stdin < key.txt
  lyra models add home --model qwen3 --url http://127.0.0.1:8080/v1`,
});

async function addLocal(cli: Invocation<typeof flags>): Promise<void> {
  const { setUpLocalModel } = await import("../local-set-up.ts");
  const name = await setUpLocalModel(cli, { wanted: cli.flags.model, use: true, signal: cli.stopSignal() });
  print(`${name} runs on this device, and Lyra now uses it.`);
}

async function addByFlags({ lyra, flags: given }: Invocation<typeof flags>, name: string): Promise<void> {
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
  const apiKey = given["key-stdin"] ? await readInput({ maxBytes: 16 * 1024 }) : undefined;
  const profile = { api: given.api ?? preset?.api ?? "openai-chat", baseUrl, model, apiKey };
  await lyra.models.test(profile, AbortSignal.timeout(60_000));
  lyra.models.save(name, profile);
  print(`${model} answers, and is saved as ${name}.`);
}
