import { expect, test } from "vitest";
import { parseMcpServers } from "./pasted.ts";

test.each([
  [
    "npx -y @modelcontextprotocol/server-memory@1.2",
    { name: "memory", command: "npx", args: ["-y", "@modelcontextprotocol/server-memory@1.2"] },
  ],
  [
    '```sh\n$ KEY=a uvx mcp-server-git \\\r\n --repo "My Notes" # note\n```',
    { name: "git", env: { KEY: "a" }, args: ["mcp-server-git", "--repo", "My Notes"] },
  ],
  [
    "TOKEN=$MINE npx @playwright/mcp *.md",
    { name: "playwright", env: { TOKEN: "${MINE}" }, args: ["@playwright/mcp", "*.md"] },
  ],
  [" https://mcp.example.com/mcp\n", { name: "example", url: "https://mcp.example.com/mcp" }],
])("a pasted command line or URL: %s", (line, server) => {
  expect(parseMcpServers(line)).toMatchObject([server]);
});

test.each(["npm install x && node x", "cd x\nnode y", "KEY=a"])("%s is no server", (line) => {
  expect(() => parseMcpServers(line)).toThrow(/plain command|no program/);
});
