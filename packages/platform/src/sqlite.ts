/** Node's SQLite, loaded on first use. */
export function loadSqlite(): typeof import("node:sqlite") {
  // Node 22 announces on standard error that the module is experimental, and a library prints nothing.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return process.getBuiltinModule("node:sqlite");
  } finally {
    process.emitWarning = emitWarning;
  }
}
