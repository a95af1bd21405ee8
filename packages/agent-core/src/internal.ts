// For the runtime alone. Anything here may change in any release.

export { openCalls } from "./calls.ts";
export { type DirectCall, runDirectCall } from "./direct-call.ts";
export { type ModelMemory, recallModel } from "./model.ts";
export { addPrompt } from "./prompts.ts";
export type { Adaptations } from "./providers/adaptations.ts";
export { describeModel, type ModelFacts, priceOf } from "./providers/catalogue.ts";
export { createConnection } from "./providers/connection.ts";
export { describeOffered, loadedWindow, OLLAMA } from "./providers/model-list.ts";
export { estimateTokens } from "./tokens.ts";
