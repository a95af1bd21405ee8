/** Makes a value when it is first asked for, and keeps it. */
export function lazy<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** As `lazy`, but keeps the value only until the running code next waits. */
export function cachedForTick<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    if (made) return made.value;
    made = { value: make() };
    queueMicrotask(() => {
      made = undefined;
    });
    return made.value;
  };
}
