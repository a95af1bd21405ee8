import { accountsApi } from "./accounts.ts";
import { auditApi } from "./audit.ts";
import { backupApi } from "./backup.ts";
import { changesApi } from "./changes.ts";
import { chatApi } from "./chat.ts";
import { conversationsApi } from "./conversations.ts";
import { dataApi } from "./data.ts";
import { filesApi } from "./files.ts";
import { ideasApi } from "./ideas.ts";
import { languageApi } from "./language.ts";
import { localModelApi } from "./local-model.ts";
import { mcpApi } from "./mcp.ts";
import type { AppHost } from "./procedure.ts";
import { scriptsApi } from "./scripts.ts";
import { servicesApi } from "./services.ts";
import { settingsApi } from "./settings.ts";
import { toolsApi } from "./tools.ts";
import { usageApi } from "./usage.ts";
import { viewingApi } from "./viewing.ts";
import { voiceApi } from "./voice.ts";

export type Api = ReturnType<typeof createApi>;

// These functions' return types are left to inference, because they are the contract with the page.
export function createApi(host: AppHost) {
  return {
    ...chatApi(host),
    ...changesApi(host),
    ...conversationsApi(host),
    ...ideasApi(host),
    ...scriptsApi(host),
    ...usageApi(host),
    ...languageApi(host),
    ...voiceApi(),
    ...servicesApi(host),
    ...viewingApi(host),
    ...filesApi(host),
    ...auditApi(host),
    ...toolsApi(host),
    ...accountsApi(host),
    ...mcpApi(host),
    ...settingsApi(host),
    ...dataApi(host),
    ...backupApi(host),
    ...localModelApi(host),
  };
}
