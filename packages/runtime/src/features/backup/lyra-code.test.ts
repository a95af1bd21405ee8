import fs from "node:fs";
import path from "node:path";
import { spell } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, phone } from "../../../test/phone.ts";
import { zipOf } from "../../../test/zips.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const yes = { approveUpTo: "destructive" } as const;
const attached = (file: object) => `<lyra_attachment_v1>${JSON.stringify(file)}</lyra_attachment_v1>`;
const call = (id: string) => ({ id, type: "function", function: { name: "read_file", arguments: '{"path":"a"}' } });

const settings = {
  selectedApiProfileId: "p",
  profiles: [
    {
      id: "p",
      name: "My Claude",
      apiKey: "sk-0123456789abcdef",
      baseUrl: "https://a.example/v1/",
      apiFormat: "anthropic_messages",
      selectedModel: "m",
    },
    { name: "Empty" },
  ],
  memories: [
    { id: "m", content: "喜欢喝茶" },
    { content: "switched off", enabled: false },
  ],
  sshServers: [{ name: "NAS", host: "nas.example", port: 2222, username: "me", password: "" }, { name: "No host" }],
  emailServers: [
    {
      name: "NAS",
      emailAddress: "me@a.example",
      imapHost: "i.example",
      smtpHost: "s.example",
      smtpPort: 587,
      smtpSecurity: "starttls",
    },
  ],
  webDavServers: [{ name: "坚果云", url: "https://d.example/dav/", username: "me", initialPath: "/my files" }],
  fileTransferServers: [{ name: "ftp", protocol: "ftps", host: "f.example" }],
  mcpServers: [{ name: "Maps" }],
  webSearchBlacklist: "ads.example\r\n*.spam.example\n",
  requestRootAccess: true,
};

const messages = [
  { role: "user", content: "long ago" },
  {
    role: "user",
    content: `look ${attached({ name: "n.txt", text: "note" })}${attached({ data_url: `data:image/png;base64,${PIXEL}` })}`,
  },
  { role: "assistant", content: null, rawJson: JSON.stringify({ tool_calls: [call("c1"), call("never answered")] }) },
  { role: "runtime_context", content: "injected" },
  { role: "tool", toolCallId: "c1", content: JSON.stringify({ ok: true, tool: "read_file", content: "marzipan" }) },
  { role: "assistant", content: "local error", rawJson: '{"_lyra_local_request_error":true}' },
];

test("a Lyra-Code backup brings settings, memories, skills and chats that can go on, once", async () => {
  const zip = await zipOf({
    "manifest.json": { schema: "lyra_backup_manifest_v1", settings },
    "conversations.json": {
      conversations: [
        { id: 1, title: "Old", messages, compressedContext: "the comparisonKey", compressedMessageCount: 1 },
        { mode: "roleplay", title: "Play" },
      ],
    },
    "skills/1234/sub/skill.md": "---\nname: old\ndescription: old\n---\nBody",
    "skills/1234/README.md": "beside it",
    "skills/1234/_name.txt": "Tides\n",
    "skills/1234/_description.txt": "Reads tides",
  });
  const [p, model] = [phone({ "app.zip": zip }), await scriptedModel()];
  const lyra = p.open(model.env);
  const backup = await lyra.backup();
  const first = await backup.import({ path: "app.zip" }, yes);
  expect(first.content.left_out.map((text) => spell(text)).join()).toMatch(
    /1 file of the skill.*Empty.*No host.*Maps.*switched off.*Play.*root/,
  );
  expect((await backup.import({ path: "app.zip" }, yes)).content).toMatchObject({ changes: 0 });

  expect(lyra.settings.read()).toMatchObject({
    model: "my-claude",
    models: { "my-claude": { api: "anthropic", baseUrl: "https://a.example", model: "m" } },
    accounts: {
      nas: { url: "ssh://me@nas.example:2222", unverified: true },
      "nas-2": { url: "imaps://me%40a.example@i.example:993", smtp: "smtp://s.example:587" },
      坚果云: { url: "davs://me@d.example/dav/my%20files" },
      ftp: { url: "ftps://f.example" },
    },
    blocklist: ["ads.example", "*.spam.example"],
  });
  expect(lyra.settings.read().tools).toEqual({});
  expect(JSON.parse(fs.readFileSync(path.join(p.data, "secrets.json"), "utf8")).secrets).toEqual({
    "model:my-claude": "sk-0123456789abcdef",
  });
  expect(lyra.memories.list()).toMatchObject([{ content: "喜欢喝茶" }]);
  expect((await lyra.skills()).list()).toMatchObject([{ id: "tides", description: "Reads tides" }]);

  await collect(lyra.session({ conversation: lyra.history.list()[0]!.id }).run("go on"));
  const sent = model.requests[0].messages.slice(1);
  expect(sent.map(({ role }: any) => role)).toEqual(["user", "assistant", "tool", "tool", "user"]);
  expect(JSON.stringify(sent)).toMatch(/the comparisonKey.*note.*data:image.*marzipan.*outcome_unknown/);
  expect(JSON.stringify(sent)).not.toMatch(/long ago|injected|local error/);
});

test("a chat with no id is not taken for another", async () => {
  const conversations = [{ id: 1, messages }, { messages }];
  const zip = await zipOf({
    "manifest.json": { schema: "lyra_backup_manifest_v1" },
    "conversations.json": { conversations },
  });
  const lyra = phone({ "app.zip": zip }).open();
  await (await lyra.backup()).import({ path: "app.zip" }, yes);
  expect(lyra.history.list()).toHaveLength(2);
});
