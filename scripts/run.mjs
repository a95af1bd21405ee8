// Sets up, then runs the given command, if any, with the project's Node and tools on the PATH.
import { env, handOver, root, setUp } from "./set-up.mjs";

const [command, ...args] = process.argv.slice(2);
setUp();
if (command) handOver(command, args, { cwd: root, env });
