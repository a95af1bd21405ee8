// How a package tells the scheduler that something has arrived: a file, a message, a page's new text.

/** One new thing. */
export interface Arrival {
  /** A path, a uid or a URL. */
  item: string | number;
  /** The conversation that made it, if Lyra did. */
  madeBy?: string;
}

export interface EventCheck<Cursor> {
  /** JSON that says what has been seen. The very one that was given, if nothing is to be stored. */
  cursor: Cursor;
  found: Arrival[];
  /** In how many milliseconds to check again, if `watch` reports nothing before. */
  again: number;
}

export interface EventSource<Cursor = unknown> {
  /**
   * What has come since `cursor`. Without one, nothing has: it only notes what is there. Make one check at a time.
   * What it throws may have `retryAfter`, the milliseconds before which it should not be tried again.
   */
  check(cursor: Cursor | undefined, signal: AbortSignal): Promise<EventCheck<Cursor>>;
  /** From the next check until `signal` aborts, calls `changed` when one more is worth making. It can miss things. */
  watch?(changed: () => void, signal: AbortSignal): void;
}
