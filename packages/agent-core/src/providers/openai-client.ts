import { OpenAI } from "openai/client";
import type { ResponseCreateParamsStreaming, ResponseStreamEvent } from "openai/resources/responses/responses";
import { clientOptions } from "./client-options.ts";
import type { Wire } from "./wire.ts";

export const sendResponses: Wire<ResponseStreamEvent>["send"] = (connection, body, signal) =>
  connection.stream(signal, (post) =>
    new OpenAI(clientOptions(connection, post)).responses.create(body as unknown as ResponseCreateParamsStreaming),
  );
