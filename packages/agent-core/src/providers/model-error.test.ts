import { expect, test } from "vitest";
import { converse, refuses } from "../../test/stand-in.ts";

test.each([
  ["Bad key", "Bad key."],
  ["Bad key.", "Bad key."],
  ["Is the key right?", "Is the key right?"],
  ["Bad key! ", "Bad key!"],
  ["密钥无效。", "密钥无效."],
  ["密钥正确吗？", "密钥正确吗？"],
  ["密钥无效！", "密钥无效！"],
])("a provider's message %j ends in one mark", async (message, ending) => {
  const { error } = await converse([refuses(401, message)]);
  expect(error).toContain(`answered 401: ${ending} `);
});
