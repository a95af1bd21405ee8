// These only save a request: a refusal in other words is found out by a probe, in ask.ts.
const WINDOW = /context[ _](length|window|size|limit)|token limit|(prompt|input) length|no user query found/i;
const AMOUNT = /\b(prompt|input|tokens?|conversation|history)\b|上下文|输入/i;
const EXCESS = /too (long|large|big|many)|exceed|longer than|reduce the length|超[过出长]|过长/i;
const OTHER_EXCESS = /image|\b(string|array) too|\brate\b|quota|deadline/i;
const SMALLEST_WINDOW = 2048;

/** Whether a provider's words plainly say that the conversation is too long. */
export function saysOverflow(reason: string): boolean {
  return WINDOW.test(reason) || (AMOUNT.test(reason) && EXCESS.test(reason) && !OTHER_EXCESS.test(reason));
}

/** The whole numbers in a text, largest first, less those that are part of a name, a date or an id. */
export function numbersIn(text: string): number[] {
  const found = text.match(/(?<![\w.-])(\d{1,3}(,\d{3})+|\d+)(?![\w-]|\.\d)/g) ?? [];
  return [...new Set(found.map((number) => Number(number.replaceAll(",", ""))))].sort((a, b) => b - a);
}

/** An overflow names the request's size, which is the largest number, and the limit, which is the next. */
export function statedWindow(reason: string): number | undefined {
  const [largest, next] = numbersIn(reason).filter((number) => number >= SMALLEST_WINDOW);
  return next ?? largest;
}
