import { Protocol, type RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { ServerNotification, ServerRequest, ServerResult } from "@modelcontextprotocol/sdk/types.js";

/** The way back to the client, for one of its requests. */
export type Exchange = RequestHandlerExtra<ServerRequest, ServerNotification>;

/**
 * The SDK's protocol engine, without its `Server` class, which would load a JSON Schema compiler at every start.
 * The checks below guard against sending what was not negotiated, which the session sees to itself.
 */
export class Peer extends Protocol<ServerRequest, ServerNotification, ServerResult> {
  constructor() {
    super();
    // The SDK's clients ignore the cancelling of request 0, which would leave the first question on screen.
    Object.assign(this, { _requestMessageId: 1 });
  }

  protected assertCapabilityForMethod(): void {}
  protected assertNotificationCapability(): void {}
  protected assertRequestHandlerCapability(): void {}
  protected assertTaskCapability(): void {}
  protected assertTaskHandlerCapability(): void {}
}
