import { activity } from "./activity.ts";
import { audit } from "./audit.ts";
import { backup } from "./backup.ts";
import { conversations } from "./conversations.ts";
import { files } from "./files.ts";
import { models } from "./models.ts";
import { scripts } from "./scripts.ts";
import { settings } from "./settings.ts";
import { toolDescriptions } from "./tool-descriptions.ts";
import { tools } from "./tools.ts";
import { undo } from "./undo.ts";
import { usage } from "./usage.ts";

/** Fetched with the first screen that loads on demand, or when a phrase is missed. */
export const CHINESE = {
  ...activity,
  ...audit,
  ...backup,
  ...conversations,
  ...files,
  ...models,
  ...scripts,
  ...settings,
  ...toolDescriptions,
  ...tools,
  ...undo,
  ...usage,
};
