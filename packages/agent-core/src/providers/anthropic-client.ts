import { BaseAnthropic } from "@anthropic-ai/sdk/client";
import { Stream } from "@anthropic-ai/sdk/core/streaming";
import type { RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
import { clientOptions } from "./client-options.ts";
import { parseEvents } from "./server-events.ts";
import type { Wire } from "./wire.ts";

/** The version of the API that every gateway and compatible server knows. Some refuse the client's newer one. */
const COMMON_VERSION = { "anthropic-version": "2023-06-01" };

/**
 * The base client leaves the other resources out of a bundle, and prints no warnings. Its raw events include those
 * with no name, which is how some gateways send all of theirs.
 */
export const sendMessages: Wire<RawMessageStreamEvent>["send"] = (connection, body, signal) =>
  connection.stream(signal, async (post) => {
    const client = new BaseAnthropic({ ...clientOptions(connection, post), streamIdleTimeout: null });
    // The client's version has no temperature.
    const takesNewest = connection.server.baseUrl.host === "api.anthropic.com" && body.temperature === undefined;
    const headers = takesNewest ? {} : COMMON_VERSION;
    const response = await client.post("/v1/messages", { body, headers, stream: true }).asResponse();
    return parseEvents(connection.server, Stream.rawEvents(response));
  });
