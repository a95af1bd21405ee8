// Makes every call in `calls.mjs`, as a plain ES module that imports the libraries by name. Prints what failed, as JSON.
import { openLyra } from "@lyra/runtime";
import { CALLS, uncalled } from "./calls.mjs";

const { accounts, ...known } = { ...JSON.parse(process.argv[2]), last: {} };
const options = { approve: () => true, ask: async () => "this one", state: {} };
const lyra = openLyra();
const failures = [];
try {
  for (const account of accounts) await (await lyra.accounts()).add(account, { trust: () => true });
  await (await lyra.mcpServers()).test("notes");
  const session = lyra.session();
  await Array.fromAsync(session.run("Remember the marzipan"));
  known.conversation = session.id;

  failures.push(...uncalled(await lyra.catalogue()).map((name) => `${name}: it has no line in calls.mjs`));
  for (const [name, args, expected = ""] of CALLS) {
    const { ok, content, error } = await lyra.call(name, typeof args === "function" ? args(known) : args, options);
    known.last[name] = content;
    const text = JSON.stringify(content);
    if (!ok) failures.push(`${name}: ${error}`);
    else if (!text.includes(expected)) failures.push(`${name}: "${expected}" is not in ${text.slice(0, 300)}`);
  }
} finally {
  await (await lyra.service()).stop();
  await lyra.close();
}
console.log(JSON.stringify(failures));
