import { expect, test } from "vitest";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { collect, phone } from "../../test/phone.ts";

test("an open conversation follows the owner's memories and skills, and its own memories cost no cache miss", async () => {
  const model = await scriptedModel(["Hello", [["save_memory", { content: "Has a  cat" }]]]);
  const device = phone({ "ferns/SKILL.md": "---\nname: ferns\ndescription: Water the ferns\n---\nWeekly." });
  const lyra = device.open(model.env);
  const session = lyra.session({ approve: () => true });
  const system = async () => {
    await collect(session.run("hi"));
    return model.requests.at(-1).messages[0].content as string;
  };
  const bare = await system();
  await system();
  expect(lyra.memories.list()).toHaveLength(1);
  expect(await system()).toBe(bare);

  lyra.memories.save({ content: "Likes oat milk" });
  expect(await system()).toContain("- Has a cat\n- Likes oat milk");
  const skills = await lyra.skills();
  await skills.add(`${device.workspace}/ferns`);
  expect(await system()).toContain("Water the ferns");
  await skills.remove("ferns");
  expect(await system()).not.toContain("ferns");
});
