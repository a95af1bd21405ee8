import { _iterSSEMessages } from "openai/core/streaming";
import type { Decode } from "./wire.ts";

/**
 * The decoder under the SDK's `Stream`, which itself hides whether a stream ended in `[DONE]`. It is no public export,
 * so package.json pins the SDK's exact version.
 */
export const decode: Decode = (response) => _iterSSEMessages(response, new AbortController());
