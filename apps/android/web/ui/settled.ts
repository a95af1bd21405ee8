import { useEffect, useState } from "preact/hooks";

const SETTLE_MS = 700;

/** False at first: what asks can appear under a thumb that was on its way to something else, or that taps twice. */
export function useSettled(): boolean {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  return settled;
}
