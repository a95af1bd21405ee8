import { type Signal, signal } from "@preact/signals";

/** A signal that this browser remembers. */
export function stored<Value extends string = string>(name: string, initial: NoInfer<Value>): Signal<Value> {
  const key = `lyra.1.${name}`;
  const value = signal((localStorage.getItem(key) as Value | null) ?? initial);
  value.subscribe((now) => (now === initial ? localStorage.removeItem(key) : localStorage.setItem(key, now)));
  return value;
}
