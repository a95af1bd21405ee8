import type { VNode } from "preact";
import { t } from "../text/translate.ts";
import { Choice } from "../ui/controls.tsx";
import { Field } from "../ui/form.tsx";

export type Protection = "encrypted" | "plain";

interface ProtectionProps {
  value: Protection;
  onChange(value: Protection): void;
  /** A passphrase is stored already, so the field may stay empty. */
  hasStored?: boolean;
}

/** Whether a backup is encrypted, with the form's `passphrase` field if it is. */
export function ProtectionChoice({ value, onChange, hasStored }: ProtectionProps): VNode {
  return (
    <>
      <Choice
        label={t("Protection")}
        value={value}
        onChange={onChange}
        options={[
          ["encrypted", t("Encrypted")],
          ["plain", t("Unencrypted")],
        ]}
      />
      {value === "plain" ? (
        <small>{t("Anyone who has the file can read it. Keys and passwords are left out.")}</small>
      ) : (
        <Field
          name="passphrase"
          kind="password"
          required={!hasStored}
          label={t("Passphrase")}
          hint={t(
            hasStored
              ? "Leave it empty to keep the present one."
              : "Write it down: without it, nothing can be restored.",
          )}
        />
      )}
    </>
  );
}
