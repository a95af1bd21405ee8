/** A row of one of the guard's tables. */
export interface ProgramRule {
  /** Space-separated names. */
  programs: string;
  /** Commands that the row is meant to catch. The tests classify each one. */
  examples: string[];
  /** Near misses, which it must not. */
  counterexamples?: string[];
}

/** Whether `word` is in a list separated by white space. */
export function isListed(word: string, list: string): boolean {
  return word !== "" && list.includes(word) && list.split(/\s+/).includes(word);
}

export function rulesFor<Row extends { programs: string }>(program: string, table: Row[]): Row[] {
  return table.filter(({ programs }) => isListed(program, programs));
}
