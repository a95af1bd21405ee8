import { OpenAI } from "openai/client";
import { type Fetch, SDK_OPTIONS, type SdkClient } from "./wire.ts";

export function openAiClient(fetch: Fetch): SdkClient {
  return new OpenAI({ ...SDK_OPTIONS, fetch });
}
