import { expect, test } from "vitest";
import { calls, says, standIn } from "../../../../packages/agent-core/test/stand-in.ts";
import { phone } from "../../test/phone.ts";
import { hasTmux, terminal } from "../../test/terminal.ts";

test.skipIf(!hasTmux)("the chat asks at the cap despite --yes, stops on Enter, and goes on after a yes", async () => {
  const look = [...calls(["get_current_time"]), { usage: { prompt_tokens: 10, cost: 1.2 } }];
  const { endpoint, requests } = await standIn([look, says("It is noon.")]);
  const p = phone({}, { LYRA_BASE_URL: endpoint.baseUrl, LYRA_MODEL: "m" });
  await p.lyra(["usage", "cap", "1"]);
  const t = terminal(p, ["--yes"]);
  const question = /\$1\.00\s+more\s+today\?[^›]*Go on spending[^›]*›$/;
  await t.sees(/›$/m);
  await t.send("What time is it?");
  await t.sees(question);
  t.press("Enter");
  await t.sees(/work\s+so\s+far\s+is\s+kept/);
  expect(requests).toHaveLength(1);
  await t.send("continue");
  await t.sees(question);
  await t.send("2");
  await t.sees("It is noon.");
});
