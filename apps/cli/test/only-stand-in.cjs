// Preloaded into the CLI, so that looking for local servers finds a test's stand-in and touches nothing else.
const { Socket } = require("node:net");

const { STAND_IN_PORT, STAND_IN_ALSO_AT } = process.env;
const { connect } = Socket.prototype;

Socket.prototype.connect = function (first, ...rest) {
  const [options, listener] = Array.isArray(first) ? first : [first, ...rest];
  if (options.host === "127.0.0.1" && [STAND_IN_PORT, STAND_IN_ALSO_AT].includes(String(options.port))) {
    return connect.call(this, { ...options, port: Number(STAND_IN_PORT) }, listener);
  }
  this.connecting = true;
  setImmediate(() => this.destroy(Object.assign(new Error("connect ECONNREFUSED"), { code: "ECONNREFUSED" })));
  return this;
};
