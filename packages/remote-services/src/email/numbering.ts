// A uid means one message only while its folder's UIDVALIDITY holds, and a call's arguments do not carry that.
const MOST_KEPT = 1000;

/** The UIDVALIDITY under which one conversation last listed each folder of one account. */
export interface Numbering {
  listed(path: string, validity: bigint): void;
  /** Whether the uids of the last list now mean other messages. */
  hasChanged(path: string, validity: bigint): boolean;
}

export function createNumberings(): (account: string, conversation?: string) => Numbering {
  const seen = new Map<string, bigint>();
  return (account, conversation) => {
    const keyOf = (path: string): string => JSON.stringify([account, conversation, path]);
    return {
      listed(path, validity) {
        seen.delete(keyOf(path));
        seen.set(keyOf(path), validity);
        if (seen.size > MOST_KEPT) seen.delete(seen.keys().next().value ?? "");
      },
      hasChanged: (path, validity) => (seen.get(keyOf(path)) ?? validity) !== validity,
    };
  };
}
