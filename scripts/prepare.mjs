// npm's `prepare` hook: builds the bundle for `npm pack` and for `npm install -g git+…`.
import fs from "node:fs";
import path from "node:path";
import { root, setUp } from "./set-up.mjs";

const { env } = process;

/**
 * To install from git, npm first runs an inner install in a temporary clone. That inherits `-g`, and links the global
 * folder to the clone, which npm then deletes. A real folder in the link's place lets the outer install unpack there.
 */
function undoGlobalLink() {
  const link = path.join(env.npm_config_global_prefix, "lib/node_modules", env.npm_package_name);
  const isLink = fs.lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || fs.realpathSync(link) !== fs.realpathSync(root)) return;
  fs.unlinkSync(link);
  fs.mkdirSync(link);
}

if (env._PACOTE_NO_PREPARE_) {
  // This is that inner install. npm runs the hook again before it packs.
  if (env.npm_config_global === "true") undoGlobalLink();
} else if (!env.npm_config_user_agent?.startsWith("pnpm")) {
  // pnpm runs the hook too, in the middle of the set-up that it would start.
  setUp();
}
