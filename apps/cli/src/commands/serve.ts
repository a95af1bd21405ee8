import { once } from "node:events";
import path from "node:path";
import { DEFAULT_PORT, openInApk, openInBrowser, serveApp, startRoute } from "@lyra/android";
import { portOf } from "@lyra/runtime/internal/flags";
import { defineCommand } from "../command.ts";
import { workspaceFlag } from "../flags.ts";
import { readInput } from "../input.ts";
import { note, print } from "../output.ts";

export const command = defineCommand({
  flags: {
    port: { value: "N", about: `The port to listen on (${DEFAULT_PORT}); 0 picks a free one` },
    "no-open": { about: "Only print the address" },
    at: { value: "ID", about: "Open it at a conversation or a request" },
    "new-token": { about: "Sign out every browser first" },
    "token-stdin": { about: "Also accept the token on standard input" },
    ...workspaceFlag,
  },
  actions: [
    {
      usage: "",
      about: "Serve the app on this device, and open it",
      async run({ lyra, flags, stopSignal }) {
        const port = portOf(flags.port, DEFAULT_PORT);
        const tokens = await lyra.appTokens();
        if (flags["new-token"]) tokens.renew();
        if (flags["token-stdin"]) tokens.add((await readInput({ maxBytes: 1024 }))?.trim() ?? "");

        const place = flags.at ? startRoute(lyra, flags.at) : "";
        // Only the Android app adds a token of its own.
        const usesApk =
          lyra.places().termux && port === DEFAULT_PORT && tokens.accepted().some((token) => token !== tokens.own());
        if (flags.at && !flags["no-open"] && usesApk && (await openInApk(place))) return;

        const stop = stopSignal();
        const app = await serveApp(lyra, { port, pages: path.join(import.meta.dirname, "web") });
        const url = place ? `${app.url}&${place}` : app.url;
        // A caller that brought its own token has no need of the owner's.
        print(flags["token-stdin"] ? app.origin : url);
        note(app.close ? "Keep this address to yourself. Ctrl-C stops Lyra." : "Lyra is running there already.");
        if (!app.close && flags.workspace) note("It keeps its own workspace. Stop it first, or pick another --port.");
        if (!flags["no-open"]) openInBrowser(url, lyra.places().termux, () => note("Open it in a browser."));
        if (app.close && !stop.aborted) await once(stop, "abort");
        await app.close?.();
      },
    },
  ],
  notes: "Whoever has the address can approve anything, so it holds a token. Only this device can reach it.",
});
