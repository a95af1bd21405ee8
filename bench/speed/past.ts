// Fills a data folder as months of use would, through Lyra's own writers.
import { openCore } from "../../packages/runtime/src/kernel/core.ts";
import { claimConversation } from "../../packages/runtime/src/kernel/store/conversation-log.ts";
import type { Sandbox } from "../sandbox.ts";

const TURNS = 10;

/** Each has twenty messages. Only the first one mentions a lighthouse. */
export async function storeConversations({ env }: Sandbox, count: number): Promise<void> {
  const core = openCore({ env });
  core.database().transaction(() => {
    for (let index = 0; index < count; index++) {
      const conversation = claimConversation(core, `past-${index}`, { title: `Plans ${index}`, source: "chat" });
      for (let turn = 0; turn < TURNS; turn++) {
        const place = index === 0 ? "the lighthouse" : `town ${index}`;
        conversation.save({ role: "user", content: `What is left to do on day ${turn} in ${place}?` });
        conversation.save({ role: "assistant", content: `Book room ${turn}, then buy the tickets. `.repeat(8) });
      }
      conversation.release();
    }
  });
  await core.close();
}

export async function storeAuditRows({ env }: Sandbox, count: number): Promise<void> {
  const core = openCore({ env });
  for (let index = 0; index < count; index++) {
    const path = `notes/${index}.txt`;
    const call = { call: crypto.randomUUID(), tool: "read_file", summary: `Read ${path}`, arguments: { path } };
    core.audit.append({ ...call, phase: "outcome", decision: "safe", risk: "safe", ok: true });
  }
  await core.close();
}
