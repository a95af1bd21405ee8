import { escapeLine } from "@lyra/platform";
import { mapContent, say, type Words } from "@lyra/tool-schemas";

/** What a task's runs may do unasked. Stored folders are real absolute paths. */
export interface Allow {
  read?: string[];
  /** Reading there too. */
  write?: string[];
  /** Only tools whose highest risk is `sensitive`. */
  tools?: string[];
  /** The only addresses that mail may go to, in lower case. */
  email_to?: string[];
  /** The accounts whose mail may be moved and flagged. */
  mail?: string[];
  /** Each is `ACCOUNT:/folder`. */
  upload?: string[];
}

const KINDS = ["read", "write", "tools", "email_to", "mail", "upload"] as const;

/** Changes each list. Repeats and empty lists are dropped, and nothing is given if all are empty. */
export function mapAllow(
  allow: Allow | undefined,
  change: (list: string[], kind: keyof Allow) => string[],
): Allow | undefined {
  const lists = KINDS.map((kind) => [kind, [...new Set(change(allow?.[kind] ?? [], kind))]] as const);
  const filled = lists.filter(([, list]) => list.length > 0);
  return filled.length ? Object.fromEntries(filled) : undefined;
}

/** Each grant in words, safe to show. */
export function describeAllow(allow: Allow = {}): Words[] {
  const { read = [], write = [], tools = [], email_to = [], mail = [], upload = [] } = allow;
  return [
    ...read.map((folder) => say`read files under ${folder}`),
    ...write.map((folder) => say`read and write files under ${folder}`),
    ...tools.map((name) => say`use ${name}`),
    ...email_to.map((address) => say`send mail to ${address}, with whatever the run may read`),
    ...mail.map((account) => say`move and flag mail in ${account}, also to its trash`),
    ...upload.map((folder) => say`upload new files under ${folder}`),
  ].map((line) => mapContent(line, escapeLine));
}
