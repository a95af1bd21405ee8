// Loaded with --require, it holds the process just before its Nth write to a disk or a server, until a file appears.
const fs = require("node:fs");
const net = require("node:net");
const { StatementSync } = process.getBuiltinModule("node:sqlite");

// The code cache, and notes whose loss does no harm.
const UNCOUNTED = /lyra-compiled|usage$|running\//;
const { PAUSE_AT, PAUSE_UNTIL } = process.env;
const { existsSync, writeSync } = fs;
let writes = 0;
let isInside = false;

function pause(label) {
  writeSync(2, `\npaused: ${label.replace(/\s+/g, " ").slice(0, 120)}\n`);
  while (!existsSync(PAUSE_UNTIL)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
}

/** `describe` gives nothing for a call that is not a write. */
function count(owner, name, describe = (file) => !UNCOUNTED.test(file) && `${name} ${file}`) {
  const original = owner[name];
  owner[name] = function (...args) {
    if (isInside) return original.apply(this, args);
    const label = describe.apply(this, args);
    if (label && ++writes === Number(PAUSE_AT)) pause(label);
    isInside = true;
    try {
      return original.apply(this, args);
    } finally {
      isInside = false;
    }
  };
}

if (require("node:worker_threads").isMainThread && !process.send) {
  for (const name of ["writeFile", "appendFile", "rename", "link", "unlink", "rmdir", "rm"]) count(fs, `${name}Sync`);
  count(fs.promises, "writeFile");
  count(fs, "writeSync", (fd) => fd > 2 && "writeSync");
  count(StatementSync.prototype, "run", function () {
    return /^BEGIN/.test(this.sourceSQL) && "transaction";
  });
  count(net.Socket.prototype, "write", function (data) {
    return this.remotePort && /^\w+ (UID (MOVE|COPY|STORE|EXPUNGE)|CREATE|LOGOUT).*/.exec(data)?.[0];
  });
}
