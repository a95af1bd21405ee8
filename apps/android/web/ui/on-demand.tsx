import { signal } from "@preact/signals";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { connection } from "../api.ts";
import { loadChinese, t } from "../text/translate.ts";
import { Button, Problem } from "./controls.tsx";
import { Waiting } from "./loading.tsx";

/** A component whose code and Chinese are fetched when it is first shown. `name` is the module's export. */
export function onDemand<Name extends string, Module extends Record<Name, FunctionComponent<never>>>(
  load: () => Promise<Module>,
  name: Name,
): Module[Name] {
  const state = signal<{ Loaded?: FunctionComponent; failed?: boolean }>({});
  async function fetchIt(): Promise<void> {
    state.value = await Promise.all([load(), loadChinese("later")]).then(
      ([module]) => ({ Loaded: module[name] as unknown as FunctionComponent }),
      () => ({ failed: true }),
    );
  }
  function OnDemand(props: object): ComponentChildren {
    const { Loaded, failed } = state.value;
    useEffect(() => void (Loaded || fetchIt()), [connection.value === "lost"]);
    if (Loaded) return <Loaded {...props} />;
    // Lyra was down, or has been updated. A browser remembers a failed import until the page is loaded again.
    return (
      <div class="page stack">
        {failed ? <Problem text={t("This part could not be loaded.")} /> : <Waiting />}
        {failed && <Button label={t("Reload")} onClick={() => location.reload()} />}
      </div>
    );
  }
  return OnDemand as unknown as Module[Name];
}
