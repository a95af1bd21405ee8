import type { Api } from "@lyra/agent-core";

/** A provider that Lyra knows by name. */
export interface Preset {
  name: string;
  label: string;
  api: Api;
  baseUrl: string;
  /** Where its key is usually found. A server on this machine has none. */
  keyVariables: string[];
  /** Used when a key is found and no model is named. */
  model?: string;
  /** It gives a key through a sign-in in the browser. */
  signsIn?: boolean;
}

const chat = (name: string, label: string, baseUrl: string, keyVariables: string[], model?: string): Preset => ({
  name,
  label,
  api: "openai-chat",
  baseUrl,
  keyVariables,
  model,
});

export const PRESETS: readonly Preset[] = [
  {
    name: "openai",
    label: "OpenAI",
    api: "openai-responses",
    baseUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    model: "gpt-6.1-terra",
  },
  {
    name: "anthropic",
    label: "Anthropic",
    api: "anthropic",
    baseUrl: "https://api.anthropic.com",
    keyVariables: ["ANTHROPIC_API_KEY"],
    model: "claude-sonnet-5-6",
  },
  {
    name: "gemini",
    label: "Gemini",
    api: "gemini",
    baseUrl: "https://generativelanguage.googleapis.com",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
    model: "gemini-flash-latest",
  },
  chat("deepseek", "DeepSeek", "https://api.deepseek.com", ["DEEPSEEK_API_KEY"], "deepseek-flash"),
  {
    ...chat("openrouter", "OpenRouter", "https://openrouter.ai/api/v1", ["OPENROUTER_API_KEY"], "openrouter/auto"),
    signsIn: true,
  },
  chat("qwen", "Qwen (China)", "https://dashscope.aliyuncs.com/compatible-mode/v1", ["DASHSCOPE_API_KEY"], "qwen-plus"),
  chat(
    "qwen-intl",
    "Qwen (international)",
    "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
    ["DASHSCOPE_API_KEY"],
    "qwen-plus",
  ),
  chat("kimi", "Kimi (China)", "https://api.moonshot.cn/v1", ["MOONSHOT_API_KEY"], "kimi-k2.6"),
  chat("kimi-intl", "Kimi (international)", "https://api.moonshot.ai/v1", ["MOONSHOT_API_KEY"], "kimi-k2.6"),
  chat("ollama", "Ollama", "http://127.0.0.1:11434/v1", []),
  chat("llama.cpp", "llama.cpp", "http://127.0.0.1:8080/v1", []),
];

export const KEY_VARIABLES = ["LYRA_API_KEY", ...new Set(PRESETS.flatMap((preset) => preset.keyVariables))];

/** The same provider's other address. A key works at only one of the two. */
export function otherRegion(baseUrl: string): Preset | undefined {
  const [variable = ""] = PRESETS.find((preset) => preset.baseUrl === baseUrl)?.keyVariables ?? [];
  return PRESETS.find((preset) => preset.baseUrl !== baseUrl && preset.keyVariables.includes(variable));
}
