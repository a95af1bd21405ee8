// Shapes that releases stored, both in `lyra.db` and in backups. Like any released migration, these are never edited.
import { isObject } from "@lyra/platform";

/** The programs whose subcommands a rule could name. */
const WITH_SUBCOMMANDS =
  "git npm pnpm yarn pip pip3 pkg apt apt-get brew cargo go pm am settings svc systemctl sv gh content cmd appops wm apt-cache";

/** Whether the scope is a whole command, such as `rm tmp.txt`, and not a program or one of its subcommands. */
function isWholeCommand(scope: string): boolean {
  const [, program = "", ...words] = scope.split(" ");
  if (program.includes("/")) return true;
  if (words.length === 0) return false;
  if (!WITH_SUBCOMMANDS.split(" ").includes(program)) return true;
  const [subcommand = ""] = words;
  const hasOperands = words.length > 1 && (subcommand === "run" || subcommand.startsWith("-"));
  return hasOperands || !words.every((word) => /^[\w-]+$/.test(word));
}

/**
 * The rules that take the place of a stored one. A rule for a whole command once named no folder, and nothing says
 * which was meant, so it goes. One for a private address once named no port, and keeps those of HTTP and HTTPS.
 */
export function migrateRule<Rule extends { action: string; scope: string }>(rule: Rule): Rule[] {
  const { action, scope } = rule;
  if (action === "run" && isWholeCommand(scope)) return [];
  if (action !== "connect-private" || scope.includes(" ")) return [rule];
  return [80, 443].map((port) => ({ ...rule, scope: `${scope} port ${port}` }));
}

/** A weekly timing once had `day_of_week`, alone or as the first of `days_of_week`. */
export function migrateTiming(timing: unknown): unknown {
  if (!isObject(timing) || !("day_of_week" in timing)) return timing;
  const { day_of_week, ...rest } = timing;
  return { days_of_week: [day_of_week], ...rest };
}
