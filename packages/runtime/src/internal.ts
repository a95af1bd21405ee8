// Shared with Lyra's own hosts, and outside the promise of compatibility.

export type { DirectCall } from "@lyra/agent-core/internal";
export { commandOutput, isPlainRead, targetOf } from "./call-summary.ts";
export { scriptCall, scriptInput } from "./features/scripts/typed.ts";
export { parseHeaders } from "./kernel/models/changes.ts";
export { mayFallBack } from "./kernel/models/choose.ts";
export { noModel } from "./kernel/models/models.ts";
export { setOwnCommand } from "./kernel/own-command.ts";
export { APIS, EFFORTS } from "./kernel/settings/schema.ts";
export { allowSlowConnections } from "./kernel/slow-connections.ts";
export { titlesOf } from "./kernel/store/titles.ts";
export { transcript } from "./kernel/store/transcript.ts";
export { isNote } from "./kernel/undo-notes.ts";
export { contentOf } from "./owner/act.ts";
