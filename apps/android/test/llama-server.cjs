// A stand-in for llama-server. Its first argument is the file in which it says where it listens.
const { writeFileSync } = require("node:fs");
const { createServer } = require("node:http");
const { json } = require("node:stream/consumers");

const port = process.argv[process.argv.indexOf("--port") + 1];

/** Whatever it is asked, it chooses to answer, and greets. */
function written({ grammar = "" }) {
  return grammar.includes("final_answer") ? 'final_answer",' : "Hello from the device";
}

const ROUTES = {
  "/props": () => ({ default_generation_settings: { n_ctx: 32_768 }, chat_template: "tools" }),
  "/apply-template": ({ messages }) => ({
    prompt: `${messages.map(({ role, content }) => `<${role}>${content}</>`).join("")}<assistant>`,
  }),
  "/tokenize": ({ content }) => ({ tokens: content.split(" ").map(({ length }) => length) }),
};

createServer(async (request, response) => {
  const body = await json(request).catch(() => ({}));
  if (request.url !== "/completion") return void response.end(JSON.stringify(ROUTES[request.url]?.(body) ?? {}));
  response.end(`data: ${JSON.stringify({ content: written(body), stop: true, stop_type: "eos" })}\n\n`);
}).listen(port, "127.0.0.1", () => writeFileSync(process.argv[2], port));
