// Preloaded into the CLI, so that looking for local servers finds a test's stand-in and touches nothing else.
const fs = require("node:fs");
const { Socket } = require("node:net");

const { STAND_IN_PORT, STAND_IN_ALSO_AT, STAND_IN_HOST, STAND_IN_PORT_FILE = "" } = process.env;
const { connect } = Socket.prototype;

/** The port of the background service on this test's own data folder, if one has run. */
function servicePort() {
  let database;
  try {
    const { DatabaseSync } = require("node:sqlite");
    database = new DatabaseSync(`${process.env.LYRA_HOME}/lyra.db`, { readOnly: true, timeout: 10_000 });
    return database.prepare("SELECT port FROM service").get()?.port;
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

Socket.prototype.connect = function (first, ...rest) {
  const [options, listener] = Array.isArray(first) ? first : [first, ...rest];
  if (options.host === "127.0.0.1" && [STAND_IN_PORT, STAND_IN_ALSO_AT].includes(String(options.port))) {
    return connect.call(this, { ...options, port: Number(STAND_IN_PORT) }, listener);
  }
  if (options.host === "127.0.0.1" && options.port === servicePort()) return connect.call(this, options, listener);
  // A second stand-in, which the CLI starts itself, writes its port there.
  const started = fs.existsSync(STAND_IN_PORT_FILE) && fs.readFileSync(STAND_IN_PORT_FILE, "utf8");
  if (options.host === "127.0.0.1" && started === String(options.port)) return connect.call(this, options, listener);
  this.connecting = true;
  setImmediate(() => this.destroy(Object.assign(new Error("connect ECONNREFUSED"), { code: "ECONNREFUSED" })));
  return this;
};

// The stand-in answers in the place of one hosted provider.
if (STAND_IN_HOST) {
  const https = require("node:https");
  const { request } = https;
  https.request = (url, options) =>
    url.host === STAND_IN_HOST
      ? require("node:http").request(`http://127.0.0.1:${STAND_IN_PORT}${url.pathname}`, { ...options, agent: false })
      : request(url, options);
}
