import { type Env, LYRA_BIN, type Sandbox } from "../sandbox.ts";

export type Call = [tool: string, args: unknown];

/** How to run one task in an agent, and how a model calls its file tools. */
export interface Agent {
  /** Points its settings at the model, and gives Node's arguments and variables. */
  setUp(sandbox: Sandbox, baseUrl: string): { args: string[]; env?: Env };
  read(path: string): Call;
  edit(path: string, before: string, after: string): Call;
}

// Large enough that neither agent summarises during a measure.
const contextWindow = 1_000_000;

export const lyra: Agent = {
  setUp(sandbox, baseUrl) {
    const models = { scripted: { api: "openai-chat", baseUrl, model: "scripted", contextWindow } };
    sandbox.write(".lyra/config.json", JSON.stringify({ version: 1, model: "scripted", models, maxSteps: 1000 }));
    sandbox.write(
      ".lyra/secrets.json",
      JSON.stringify({ version: 1, secrets: { "model:scripted": "sk-scripted-key" } }),
    );
    return { args: [LYRA_BIN, "run", "--yes", "Go"] };
  },
  read: (path) => ["read_file", { path }],
  edit: (path, before, after) => ["edit_file", { path, old_content: before, new_content: after }],
};

export function pi(bin: string): Agent {
  return {
    setUp(sandbox, baseUrl) {
      const models = [{ id: "scripted", contextWindow }];
      const provider = { baseUrl, api: "openai-completions", apiKey: "sk-scripted-key", models };
      sandbox.write(".pi/agent/models.json", JSON.stringify({ providers: { loopback: provider } }));
      return {
        args: [bin, "--provider", "loopback", "--model", "scripted", "-p", "Go"],
        env: { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" },
      };
    },
    read: (path) => ["read", { path }],
    edit: (path, oldText, newText) => ["edit", { path, edits: [{ oldText, newText }] }],
  };
}
