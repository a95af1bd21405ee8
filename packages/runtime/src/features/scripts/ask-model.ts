import { createAgent, type Model } from "@lyra/agent-core";
import { estimateTokens } from "@lyra/agent-core/internal";
import type { ModelAnswer, ModelQuestion } from "@lyra/scripts";
import { joined, LyraError, say, type Text, type ToolContext } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { modelFor } from "../../kernel/models/run-model.ts";

/** Beyond this share of the window, a message is cut to fit. */
const WINDOW_SHARE = 1 / 4;

const tooLong = ({ model }: Model): LyraError =>
  new LyraError("too_large", `That is too long for ${model}. Read the file, and put a part in prompt.`);

/** Throws if the model would see only a part of the question. */
function checkFits(model: Model, { system, prompt, attachments, media }: ModelQuestion): void {
  if (media.length > 0 && !model.vision)
    throw new LyraError("unavailable", `${model.model} cannot see pictures. Put the text of read_document in prompt.`);
  if (
    estimateTokens(system + prompt + attachments.map(({ text }) => text).join("")) >
    model.contextWindow * WINDOW_SHARE
  )
    throw tooLong(model);
}

/**
 * One request to the conversation's model, counted with its other replies. Where a chat would go on with a part of the
 * file or of the reply, this fails, since a script could not tell.
 */
export async function askModel(kernel: Kernel, question: ModelQuestion, context: ToolContext): Promise<ModelAnswer> {
  const { system, prompt, attachments, media } = question;
  const { signal } = context;
  let model = await modelFor(kernel, context);
  let isWhole = true;

  function checked(chosen: Model): Model {
    model = chosen;
    checkFits(chosen, question);
    const reply: Model["reply"] = async (request, ...rest) => {
      // The agent cuts the question once the server's window has turned out to be smaller.
      const texts = [prompt, ...attachments.map(({ text }) => text)];
      if (!texts.every((text) => request.turns[0]?.text.includes(text.trim()))) throw tooLong(chosen);
      const replied = await chosen.reply(request, ...rest);
      const sent = request.turns.flatMap((turn) => (turn.role === "user" ? turn.media : []));
      isWhole = !replied.cutBy && sent.length >= media.length;
      return replied;
    };
    const { fallback } = chosen;
    return { ...chosen, picksTools: false, reply, fallback: fallback && (async () => checked(await fallback())) };
  }

  const agent = createAgent({ model: checked(model), system, planningTools: false, maxSteps: 1 });
  const notices: Text[] = [];
  for await (const event of agent.run({ content: prompt, attachments, media }, { signal })) {
    if (event.type === "notice") notices.push(event.words ?? event.message);
    if (event.type !== "error") continue;
    if (event.field !== "dailyDollars") throw new LyraError("failed", event.words ?? event.message);
    throw new LyraError("blocked", say`The script was stopped at the daily cap, and changed nothing.`, {
      field: event.field,
      next: { topic: "change-spending-cap" },
    });
  }
  signal.throwIfAborted();
  if (!isWhole)
    throw new LyraError("failed", `${model.model} did not take all the pictures, or did not finish its answer.`);
  const text = agent.conversation.messages.findLast((message) => message.role === "assistant")?.content ?? "";
  return { text, warning: notices.length > 0 ? joined(notices, " ") : undefined };
}
