#!/usr/bin/env node
import { runMcpServer } from "@lyra/mcp-server";

const code = await runMcpServer(process.argv.slice(2));
process.stdout.write("", () => process.exit(code));
