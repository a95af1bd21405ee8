/** Works through `items` so many at a time. The first failure is thrown at once, and no further item is begun. */
export async function inParallel<Item>(
  items: Item[],
  most: number,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  async function worker(): Promise<void> {
    try {
      while (next < items.length) await work(items[next++] as Item);
    } catch (error) {
      next = items.length;
      throw error;
    }
  }
  await Promise.all(Array.from({ length: Math.min(most, items.length) }, worker));
}
