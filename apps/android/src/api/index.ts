import { activityApi } from "./activity.ts";
import { chatApi } from "./chat.ts";
import { dataApi } from "./data.ts";
import { localModelApi } from "./local-model.ts";
import type { AppHost } from "./procedure.ts";
import { servicesApi } from "./services.ts";
import { settingsApi } from "./settings.ts";

export type Api = ReturnType<typeof createApi>;

// These functions' return types are left to inference, because they are the contract with the page.
export function createApi(host: AppHost) {
  return {
    ...chatApi(host),
    ...activityApi(host),
    ...servicesApi(host),
    ...settingsApi(host),
    ...dataApi(host),
    ...localModelApi(host),
  };
}
