import type { Notice } from "@lyra/runtime";
import type { VNode } from "preact";
import { fixed } from "../text/words.ts";
import { visible } from "../ui/code.tsx";
import { Icon } from "../ui/icon.tsx";

/** What the person should know about a reply, such as that it was cut short. */
export function Notices({ of = [] }: { of?: Notice[] }): VNode[] {
  return of.map(({ message, words }, index) => (
    <div key={index} class="cut-short">
      <Icon name="warning" />
      {visible(fixed(message, words))}
    </div>
  ));
}
