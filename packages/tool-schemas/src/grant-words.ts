import type { Risk } from "./plan.ts";
import { say, type Words } from "./words.ts";

/** All that a standing rule allows. The gate's callers and the app's page both show it. */
export function grantWords({ action, scope, risk }: { action: string; scope: string; risk: Risk }): Words {
  const [first = "", ...others] = scope.split(" ");
  const rest = others.join(" ");
  switch (action) {
    case "read":
      return say`Read and list anything under ${scope}`;
    case "write":
      return say`Create, change and move, but not delete, anything under ${scope}`;
    case "delete":
      return say`Delete anything under ${scope}`;
    case "connect":
      return say`Contact ${scope} on the web`;
    case "send-private-data":
      return say`Send private data that Lyra has read to ${scope}`;
    case "use-site":
      return say`Click, type and send forms on ${scope}`;
    case "use-sign-in":
      return say`Open ${scope} signed in as you`;
    case "see":
      return say`Read the phone's ${scope}`;
    case "use":
      return say`Use the phone's ${scope}`;
    case "upload":
      return say`Upload new files into ${scope}`;
    case "download":
      return say`Copy files from ${scope} to another place`;
    case "flag email":
      return say`Mark and flag email in the account ${scope}`;
    case "move email":
      return say`Move email between folders, the trash included, in the account ${scope}`;
    case "draft email":
      return say`Save drafts in the account ${scope}`;
    case "connect-private":
      return others[1]
        ? say`Contact the private address ${first}, port ${others[1]}`
        : say`Allow “${action}” on ${scope}`;
    case "mcp":
      return say`Call ${rest} on the MCP server ${first}, with any arguments`;
    case "run":
      return risk === "sensitive"
        ? say`Run “${rest}” with any arguments that only read, in any folder (${first})`
        : say`Run “${rest}” with any arguments that are not destructive, in any folder (${first})`;
    case "run-exactly": {
      const end = rest.lastIndexOf("\n");
      return say`Run exactly “${rest.slice(0, end)}” in ${rest.slice(end + 1)} (${first})`;
    }
    default:
      return say`Allow “${action}” on ${scope}`;
  }
}
