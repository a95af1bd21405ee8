import { defineTool, hint, say, type Tool, type ToolSchema, worded } from "@lyra/tool-schemas";
import { type AccountKind, type AccountSource, accountsOfKind } from "./account.ts";

/** The tool that tells a model which ids it can use. */
export function listServersTool(schema: ToolSchema, accounts: AccountSource, kind: AccountKind): Tool {
  return defineTool(schema, () =>
    worded({
      risk: "safe",
      summary: say`List the servers`,
      effects: [],
      run: async () => ({
        content: {
          servers: accountsOfKind(accounts, kind).map(({ id, url, unverified }) => ({
            id,
            url,
            ...(unverified && { note: `Not usable until the user tests it.${hint("trust-account", id)}` }),
          })),
        },
      }),
    }),
  );
}
