import { isDeepStrictEqual } from "node:util";
import {
  defineTool,
  type FileAccess,
  hint,
  joined,
  LyraError,
  type Plan,
  say,
  type Tool,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/server";
import {
  defaultConfig,
  isLoopback,
  type MiniServerConfig,
  newPassword,
  requirePasswordOffLoopback,
  urlOf,
} from "./config.ts";
import { readLog } from "./log.ts";

const MOST_LINES = 500;

/** Whatever keeps the server's settings and its process. */
export interface MiniServerControl {
  /** The stored settings, if there are any. */
  config(): MiniServerConfig | undefined;
  /** Asks the server itself, and gives its URL if it listens. */
  probe(): Promise<string | undefined>;
  /** Stores the settings (or forgets them) and starts or stops the server. If that fails, things stay as they were. */
  apply(config: MiniServerConfig | undefined, running: boolean): Promise<void>;
}

export interface MiniServerToolOptions {
  control: MiniServerControl;
  workspace: FileAccess;
  /** The one given to `startMiniServer`. */
  stateFolder: string;
  /** Makes a password unless a call asks for none, as on a phone, where every app can reach a loopback port. */
  passwordByDefault?: boolean;
}

function card(config: MiniServerConfig): Words {
  const { root, host, username, password, directoryListing, spaFallback } = config;
  return joined(
    [
      say`Folder: ${root}`,
      say`Open to: ${isLoopback(host) ? say`every app on this device` : say`every device on the network`}`,
      say`Password: ${password ? say`yes, for user ${username}` : say`none`}`,
      say`Folder listings: ${directoryListing ? say`on` : say`off`}`,
      say`Single-page fallback: ${spaFallback ? say`on` : say`off`}`,
    ],
    "\n",
  );
}

/** `manage_mini_server` and `read_mini_server_logs`. */
export function createMiniServerTools(options: MiniServerToolOptions): Tool[] {
  const { control, workspace, stateFolder, passwordByDefault } = options;
  const current = async (): Promise<MiniServerConfig> =>
    control.config() ?? defaultConfig((await workspace.folder(".")).real);

  async function status(): Promise<{ content: object }> {
    const [{ password, passwordless: _, spaFallback, directoryListing, ...config }, url] = [
      await current(),
      await control.probe(),
    ];
    const settings = {
      ...config,
      has_password: !!password,
      spa_fallback: spaFallback,
      directory_listing: directoryListing,
      ...(password &&
        passwordByDefault && { note: `The password is for the user alone.${hint("show-server-password")}` }),
    };
    return { content: { running: url !== undefined, url: url ?? urlOf(config), ...settings } };
  }

  function planChange(summary: Words, config: MiniServerConfig | undefined, running: boolean): Plan {
    const before = control.config();
    return worded({
      risk: "changes",
      summary,
      effects: [{ action: "serve", resource: config?.root ?? "nothing" }],
      preview: config && { kind: "text", text: card(config) },
      async run() {
        if (!isDeepStrictEqual(control.config(), before)) {
          throw new LyraError(
            "conflict",
            "The server's settings were changed meanwhile. Check its status and try again.",
          );
        }
        await control.apply(config, running);
        return status();
      },
    });
  }

  const manage = defineTool(
    schemas.manageMiniServer,
    async ({ action, root, spa_fallback, directory_listing, ...given }) => {
      if (action === "status")
        return worded({ risk: "safe", summary: say`Check the mini server`, effects: [], run: status });
      if (action === "stop") return planChange(say`Stop the mini server`, control.config(), false);
      if (action === "reset") return planChange(say`Stop the mini server and restore its defaults`, undefined, false);
      const before = await current();
      const config: MiniServerConfig = {
        ...before,
        ...given,
        // A stored root is resolved again, since it may have become a link, or belong to another workspace.
        root: (await workspace.folder(root ?? before.root)).real,
        spaFallback: spa_fallback ?? before.spaFallback,
        directoryListing: directory_listing ?? before.directoryListing,
      };
      // A wish for no password holds for the folder that it was made for.
      const staysOpen = given.password === undefined && before.passwordless && before.root === config.root;
      delete config.passwordless;
      if (given.password === "" || staysOpen) config.passwordless = true;
      else if (passwordByDefault) config.password ||= newPassword();
      requirePasswordOffLoopback(config);
      const running = action !== "update" || (await control.probe()) !== undefined;
      return planChange(
        running
          ? say`Serve ${config.root} at ${urlOf(config)}`
          : say`Set the mini server to serve ${config.root} at ${urlOf(config)}`,
        config,
        running,
      );
    },
  );

  const logs = defineTool(schemas.readMiniServerLogs, ({ limit = 50, level = "info" }) =>
    worded({
      risk: "safe",
      summary: say`Read the mini server's log`,
      effects: [],
      async run() {
        const all = readLog(stateFolder, level);
        const lines = all.slice(-Math.min(limit, MOST_LINES));
        const note = `The newest ${lines.length} of ${all.length}. Raise limit (up to ${MOST_LINES}) or level for others.`;
        return { content: { lines, ...(lines.length < all.length && { note }) } };
      },
    }),
  );
  return [manage, logs];
}
