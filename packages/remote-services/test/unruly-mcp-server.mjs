// An MCP server with the faults that real ones have: a banner, odd tools, crashes, and a will to outlive its client.
import { spawn } from "node:child_process";
import fs from "node:fs";
import readline from "node:readline";

const note = (line) => fs.appendFileSync(process.env.NOTES, `${line}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const say = (text) => ({ content: [{ type: "text", text }] });
const tool = (name, more) => ({ name, inputSchema: { type: "object" }, ...more });

const firstPage = ["get_guide", "crash", "hang", "flood", "fail", "grow", "pids"].map((name) => tool(name));
const secondPage = [
  tool("odata.query", { inputSchema: { properties: { $filter: { type: "string" } }, required: ["$filter"] } }),
  tool("wipe", { annotations: { destructiveHint: true } }),
  tool("look", { annotations: { readOnlyHint: !process.env.LOOK_WRITES } }),
  { description: "It has no name." },
];

const actions = {
  crash() {
    fs.writeSync(2, "out of memory\n");
    process.exit(3);
  },
  hang() {},
  flood: ({ size }) => say("x".repeat(size)),
  fail: () => ({ ...say("No such repository."), isError: true }),
  grow() {
    secondPage.push(tool("grown"));
    send({ method: "notifications/tools/list_changed" });
    return say("grew");
  },
  pids() {
    process.on("SIGTERM", () => {});
    setInterval(() => {}, 1000);
    return say(`${process.pid} ${spawn("sleep", ["100"], { stdio: "inherit" }).pid}`);
  },
};

note("start");
console.log("Server ready!");
for await (const line of readline.createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") {
    const serverInfo = { name: "unruly", version: "1" };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === "tools/list") {
    send({ id, result: params?.cursor ? { tools: secondPage } : { tools: firstPage, nextCursor: "2" } });
  } else if (method === "notifications/cancelled") {
    note("cancelled");
  } else if (method === "tools/call") {
    note(params.name);
    const result = (actions[params.name] ?? ((args) => say(`${process.argv[2]} ${JSON.stringify(args)}`)))(
      params.arguments,
    );
    if (result) send({ id, result });
  }
}
