export { createSshTools, keyNeedsPassphrase, type SshToolOptions } from "./tools.ts";
