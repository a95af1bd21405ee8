// `npm start`: sets up, then opens Lyra in the folder where the person typed the command.
import path from "node:path";
import { handOver, node, root, setUp } from "./set-up.mjs";

setUp();
handOver(node, [path.join(root, "apps/cli/dist/lyra.js"), ...process.argv.slice(2)], { cwd: process.env.INIT_CWD });
