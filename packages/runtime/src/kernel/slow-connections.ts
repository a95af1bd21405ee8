import net from "node:net";

const ATTEMPT_TIMEOUT_MS = 2000;

/**
 * Gives each of a host's addresses time to connect: Node's own 250 ms is too short for mobile data or a distant server.
 * It holds for the whole process, so only Lyra's own processes call it.
 */
export function allowSlowConnections(): void {
  net.setDefaultAutoSelectFamilyAttemptTimeout(ATTEMPT_TIMEOUT_MS);
}
