// A stand-in for llama-server. Its first argument is the file in which it says where it listens.
const { writeFileSync } = require("node:fs");
const { createServer } = require("node:http");

const port = process.argv[process.argv.indexOf("--port") + 1];
const reply = { choices: [{ index: 0, delta: { content: "Hello from the device" }, finish_reason: "stop" }] };

createServer((request, response) => {
  request.resume();
  if (request.method === "POST") {
    response.setHeader("content-type", "text/event-stream").end(`data: ${JSON.stringify(reply)}\n\ndata: [DONE]\n\n`);
  } else {
    response.end(JSON.stringify({ default_generation_settings: { n_ctx: 8192 }, chat_template: "tools" }));
  }
}).listen(port, "127.0.0.1", () => writeFileSync(process.argv[2], port));
