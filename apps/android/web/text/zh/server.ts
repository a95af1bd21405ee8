import { findings } from "./findings.ts";
import { app } from "./server/app.ts";
import { asking } from "./server/asking.ts";
import { backup } from "./server/backup.ts";
import { commands } from "./server/commands.ts";
import { doctor } from "./server/doctor.ts";
import { documents } from "./server/documents.ts";
import { features } from "./server/features.ts";
import { files } from "./server/files.ts";
import { folders } from "./server/folders.ts";
import { kernel } from "./server/kernel.ts";
import { localServices } from "./server/local-services.ts";
import { marks } from "./server/marks.ts";
import { models } from "./server/models.ts";
import { owner } from "./server/owner.ts";
import { phone } from "./server/phone.ts";
import { remoteServices } from "./server/remote-services.ts";
import { scripts } from "./server/scripts.ts";
import { unasked } from "./server/unasked.ts";
import { web } from "./server/web.ts";

/** The phrases that the packages tag with `say`. Fetched for the first card, finding or error that needs one. */
export const CHINESE: Record<string, string> = {
  ...findings,
  ...app,
  ...asking,
  ...backup,
  ...commands,
  ...doctor,
  ...documents,
  ...features,
  ...folders,
  ...files,
  ...kernel,
  ...localServices,
  ...marks,
  ...models,
  ...owner,
  ...phone,
  ...remoteServices,
  ...scripts,
  ...unasked,
  ...web,
};
