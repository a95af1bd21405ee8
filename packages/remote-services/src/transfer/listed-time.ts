const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** The time in a line of FTP's LIST, and how far off it may be. No zone is given, and most servers use UTC. */
export function listedTime(text: string, now = Date.now()): { modified: number; slack: number } | undefined {
  const [, day, clock] = /^([a-z]{3} +\d\d?) +(\d\d?:\d\d)$/i.exec(text) ?? [];
  const year = new Date(now).getUTCFullYear();
  // A time of day stands in for the year within the last six months.
  const modified = day
    ? [year + 1, year, year - 1].map((one) => Date.parse(`${day} ${one} ${clock} UTC`)).find((time) => time < now + DAY)
    : Date.parse(`${text.replace(/(\d)([AP]M)$/, "$1 $2")} UTC`);
  return modified ? { modified, slack: text.includes(":") ? MINUTE : DAY } : undefined;
}
