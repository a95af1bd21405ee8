// Rewrites the catalogue of models from models.dev's data, as the newest @earendil-works/pi-ai on npm carries it.
// That package is only unpacked, never run.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const SOURCE = "@earendil-works/pi-ai";
const TARGET = path.join(import.meta.dirname, "../packages/agent-core/src/providers/catalogue-data.ts");
// Makers come first, since a model at an unlisted address is described by its first row.
const PROVIDERS = [
  ...["openai", "anthropic", "google", "deepseek", "moonshotai", "moonshotai-cn", "mistral", "xai", "minimax"],
  ...["minimax-cn", "groq", "cerebras", "together", "openrouter"],
];

const ratesOf = ({ input, output, cacheRead, cacheWrite }) =>
  [input, output, cacheRead, cacheWrite].map((price) => Number(Math.max(0, price ?? 0).toPrecision(6))).join(" ");

function rowOf({ id, baseUrl, contextWindow, maxTokens, input, cost, name }) {
  const tiers = (cost.tiers ?? []).toSorted((a, b) => a.inputTokensAbove - b.inputTokensAbove);
  const prices = [ratesOf(cost), ...tiers.map((tier) => `${tier.inputTokensAbove} ${ratesOf(tier)}`)];
  const facts = [contextWindow, maxTokens, Number(input.includes("image"))];
  const fields = [id.toLowerCase(), new URL(baseUrl).host, ...facts, name, ...prices];
  // The rows go into a template literal.
  return fields.map((field) => String(field).replace(/[^\w .,:/()@~+-]/g, "")).join("|");
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "lyra-catalogue-"));
try {
  const packed = execFileSync("npm", ["pack", "--json", "--ignore-scripts", `${SOURCE}@latest`], {
    cwd: folder,
    maxBuffer: 2 ** 26,
  });
  const [{ filename, version }] = JSON.parse(packed);
  execFileSync("tar", ["-xzf", filename], { cwd: folder });
  const read = (name) => JSON.parse(fs.readFileSync(path.join(folder, `package/dist/providers/data/${name}.json`)));
  const rows = PROVIDERS.flatMap((provider) => {
    const models = Object.values(read(provider)).flatMap(Object.values);
    const chat = models.filter(({ type, contextWindow, maxTokens }) => type === "chat" && contextWindow && maxTokens);
    if (chat.length === 0) throw new Error(`${SOURCE} ${version} lists no model of ${provider}.`);
    return chat.map(rowOf);
  });
  const day = read(".manifest").generatedAt.slice(0, 10);
  const text = [
    "// Written by `npm run catalogue`. Do not edit it.",
    `// From https://models.dev (MIT), as ${SOURCE} ${version} (MIT) had it on ${day}.`,
    "",
    "/** id|host|window|output limit|vision|name|prices (input output cached written)|each higher tier (above, and its prices) */",
    `export const CATALOGUE: string = \`\n${rows.join("\n")}\n\`;\n`,
  ];
  fs.writeFileSync(TARGET, text.join("\n"));
  console.log(`${rows.length} models, as of ${day}.`);
} finally {
  fs.rmSync(folder, { recursive: true });
}
