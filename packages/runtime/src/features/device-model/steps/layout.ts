import type { Client } from "./client.ts";

const CHAT_ML = { start: "<|im_start|>system\n", toUser: "<|im_end|>\n<|im_start|>user\n" };

/** The marks, as tokens, with which a model tells whose turn it is. */
export type Layout = Record<"start" | "afterSystem" | "toModel" | "toUser", number[]>;

/** With `isMarks`, the model's control tokens are read as such. Without, they stay text, whoever wrote them. */
export async function tokenize(client: Client, content: string, isMarks = false, isStart = false): Promise<number[]> {
  const body = { content, parse_special: isMarks, add_special: isStart };
  return (await client.post<{ tokens: number[] }>("/tokenize", body)).tokens;
}

/** Learns the marks from the model's own template, of which it asks only what every template can do: plain turns. */
export async function learnLayout(client: Client): Promise<Layout> {
  const messages = ["system", "user", "assistant", "user"].map((role) => ({ role, content: "LYRA_TEXT" }));
  const body = { messages, chat_template_kwargs: { enable_thinking: false } };
  const { prompt } = await client.post<{ prompt: string }>("/apply-template", body);
  const [start = "", afterSystem = "", , toUser = "", toModel = ""] = prompt.split("LYRA_TEXT");
  // Some templates put today's date first, which would spoil the kept start of the prompt every night.
  const isChatMl = start.includes(CHAT_ML.start);
  return {
    start: await tokenize(client, isChatMl ? CHAT_ML.start : start, true, true),
    afterSystem: await tokenize(client, isChatMl ? CHAT_ML.toUser : afterSystem, true),
    toModel: await tokenize(client, toModel, true),
    toUser: await tokenize(client, toUser, true),
  };
}
