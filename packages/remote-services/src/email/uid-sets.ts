// RFC 7162 asks a client to keep a command within 8,192 bytes.
const LONGEST_SET = 7000;

export interface UidSet {
  /** As a command takes it, such as `1:40,57`. */
  set: string;
  uids: number[];
}

/** Splits uids, in rising order, into as few sets as fit one command each and hold at `most` so many. */
export function uidSets(uids: Iterable<number>, most = Number.POSITIVE_INFINITY): UidSet[] {
  const groups: { runs: [first: number, last: number][]; uids: number[]; length: number }[] = [];
  for (const uid of [...new Set(uids)].sort((a, b) => a - b)) {
    let group = groups.at(-1);
    if (!group || group.length > LONGEST_SET || group.uids.length >= most) {
      group = { runs: [], uids: [], length: 0 };
      groups.push(group);
    }
    const run = group.runs.at(-1);
    const continues = run?.[1] === uid - 1;
    if (!continues || run[0] === run[1]) group.length += String(uid).length + 1;
    if (continues) run[1] = uid;
    else group.runs.push([uid, uid]);
    group.uids.push(uid);
  }
  return groups.map(({ runs, uids }) => ({
    set: runs.map(([first, last]) => (first === last ? first : `${first}:${last}`)).join(","),
    uids,
  }));
}
