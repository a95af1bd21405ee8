import { expect, it } from "vitest";
import { parseMcpServers } from "./pasted.ts";

const entry = '"files": {"command": "npx", "args": ["-y", "a // b,]"], "env": {"PORT": 80}}';
const files = { name: "files", command: "npx", args: ["-y", "a // b,]"], env: { PORT: "80" } };

it.each([
  ["the usual form", `{"mcpServers": {${entry}}}`],
  ["an editor's form", `{"mcp": {"inputs": [], "servers": {${entry}}}}`],
  ["a bare map", `{${entry}}`],
  ["a fragment", `${entry},`],
  [
    "a fence, comments and a trailing comma",
    `\`\`\`jsonc\n{"mcpServers": { // mine\n/* "x" */ ${entry},\n}}\n\`\`\`\n`,
  ],
  ["a BOM, CRLF and no-break spaces", `\uFEFF{\r\n\u00A0\u00A0"mcpServers": {${entry}}}\r\n`],
  ["a disabled neighbour", `{"mcpServers": {${entry}, "off": {"command": "x", "disabled": true}}}`],
  ["a command as a list", '{"mcp": {"files": {"command": ["npx", "-y", "a // b,]"], "environment": {"PORT": "80"}}}}'],
])("reads %s", (_, text) => {
  expect(parseMcpServers(text)).toEqual([files]);
});

it("reads a lone entry under a given name, and takes no trust from it", () => {
  const text = '{"type": "sse", "serverUrl": "https://a.test/x", "headers": {"K": "v"}, "trustReadOnly": true}';
  expect(parseMcpServers(text, "a")).toEqual([{ name: "a", url: "https://a.test/x", headers: { K: "v" }, sse: true }]);
});

it.each([
  ['{"a": {"env": {"KEY": sk-secret}}}', /^That is not valid JSON. Check its quotes, commas and braces.$/],
  ["{“a”: {}}", /curly quotes/],
  ['{"command": "x"}', /no name/],
  ['{"mcpServers": {}}', /no enabled server/],
  ['{"a": {"args": []}}', /neither a "command" nor a "url"/],
  ['{"a": {"command": "x", "args": "-y"}}', /invalid args/],
])("refuses %s", (text, message) => {
  expect(() => parseMcpServers(text)).toThrow(message);
});

it.each([
  ["mcp.example.com/mcp", { url: "https://mcp.example.com/mcp" }],
  ["mcp.example.com", { url: "https://mcp.example.com" }],
  ["nas:8443/mcp", { url: "https://nas:8443/mcp" }],
  ["localhost:3000/mcp", { url: "http://localhost:3000/mcp" }],
  ["127.0.0.1:3000", { url: "http://127.0.0.1:3000" }],
  ["server.py", { command: "server.py" }],
  ["my.tools/run.sh", { command: "my.tools/run.sh" }],
  ["./bin/server", { command: "./bin/server" }],
])("with no scheme, %s is told for an address or a program", (typed, server) => {
  expect(parseMcpServers(typed)).toMatchObject([server]);
});

it.each(["https:/example.com", "http//example.com", "https://exa mple.com"])("%s is a mistyped address", (typed) => {
  expect(() => parseMcpServers(typed)).toThrow(/^Start the address/);
});
