import type { Api } from "@lyra/agent-core";

/** The wire formats, the one that most servers speak first. */
export const FORMATS: readonly { api: Api; label: string }[] = [
  { api: "openai-chat", label: "OpenAI Chat" },
  { api: "openai-responses", label: "OpenAI Responses" },
  { api: "anthropic", label: "Anthropic" },
  { api: "gemini", label: "Gemini" },
];
