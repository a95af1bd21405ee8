import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { money } from "../chat/cost.tsx";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { Field, Form, fieldError } from "../ui/form.tsx";
import { Row } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import { Sheet } from "../ui/sheet.tsx";

/** A comma is a decimal sign only before one or two digits: `1,000` could be either, and is refused. */
function dollarsOf(typed: string): number {
  const [, digits = ""] = /^\$?\s*(\d*\.?\d+|\d+,\d\d?)\s*\$?$/.exec(typed.normalize("NFKC").trim()) ?? [];
  const dollars = Number(digits.replace(",", "."));
  if (dollars > 0) return dollars;
  throw fieldError("dollars", t("Give a number of US dollars above 0, such as 2.50."));
}

export function SpendingCap(): VNode | null {
  const cap = useApi("usage/cap", {});
  const [editing, setEditing] = useState(false);
  if (!cap.data) return null;
  const { dollars, today } = cap.data;
  const set = (dollars?: number): Promise<void> =>
    cap.reload(call("usage/set-cap", { dollars })).then(() => setEditing(false));
  const amount = dollars?.toLocaleString("en", { style: "currency", currency: "USD", maximumFractionDigits: 6 });
  return (
    <>
      <ul class="card">
        <Row
          icon="shield"
          title={amount ? t("Daily cap: {}", amount) : t("Set a daily cap")}
          detail={money(today) && t("Spent today: {}", money(today))}
          open={() => setEditing(true)}
        />
      </ul>
      {editing && (
        <Sheet title={t("Daily cap")} onClose={() => setEditing(false)}>
          <p>{t("Once a day's replies have cost this much, Lyra asks before it spends more. A schedule stops.")}</p>
          <Form<{ dollars: string }> action={t("Save")} onSubmit={(typed) => set(dollarsOf(typed.dollars))}>
            <Field
              name="dollars"
              required
              label={t("US dollars a day")}
              hint={t("The last reply can pass it. Replies with no known price are not counted.")}
              initial={dollars?.toString()}
            />
          </Form>
          {dollars && <Button look="quiet" label={t("Remove the cap")} onClick={() => set()} />}
        </Sheet>
      )}
    </>
  );
}
