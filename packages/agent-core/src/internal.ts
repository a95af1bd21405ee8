// For the runtime alone. Anything here may change in any release.
export { type ModelMemory, recallModel } from "./model.ts";
export { describeModel, type ModelFacts } from "./providers/catalogue.ts";
export type { Lessons } from "./providers/lessons.ts";
export { describeOffered } from "./providers/model-list.ts";
