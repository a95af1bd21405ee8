import { effect, signal } from "@preact/signals";
import { stored } from "./stored.ts";
import { language } from "./text/translate.ts";

export const theme = stored<"auto" | "light" | "dark">("theme", "auto");

/** Keeps the document's colours and language as chosen, or as the device has them. */
export function followAppearance(): void {
  const query = matchMedia("(prefers-color-scheme: dark)");
  const dark = signal(query.matches);
  query.addEventListener("change", () => {
    dark.value = query.matches;
  });
  effect(() => {
    const root = document.documentElement;
    root.lang = language.value === "zh" ? "zh-Hans" : "en";
    root.classList.toggle("dark", theme.value === "auto" ? dark.value : theme.value === "dark");
    const paper = getComputedStyle(root).getPropertyValue("--paper");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
  });
}
