import type { BuiltInFeature } from "../kernel/kernel.ts";
import { accounts } from "./accounts/index.ts";
import { agents } from "./agents/index.ts";
import { backup } from "./backup/index.ts";
import { browser } from "./browser/index.ts";
import { commands } from "./commands/index.ts";
import { deviceModel } from "./device-model/index.ts";
import { documents } from "./documents/index.ts";
import { files, sharedStorage } from "./files/index.ts";
import { mcp } from "./mcp/index.ts";
import { memory, remembered } from "./memory/index.ts";
import { phone } from "./phone/index.ts";
import { planning } from "./planning/index.ts";
import { schedules } from "./schedules/index.ts";
import { scripts } from "./scripts/index.ts";
import { server } from "./server/index.ts";
import { settings } from "./settings/index.ts";
import { skills } from "./skills/index.ts";
import { usage } from "./usage/index.ts";
import { web } from "./web/index.ts";

/** In the order in which a model meets their families and instructions. What changes most comes last, for caches. */
export const FEATURES: readonly BuiltInFeature[] = [
  files,
  commands,
  web,
  planning,
  documents,
  scripts,
  sharedStorage,
  browser,
  phone,
  accounts,
  memory,
  skills,
  backup,
  schedules,
  server,
  agents,
  settings,
  usage,
  deviceModel,
  mcp,
  remembered,
];
