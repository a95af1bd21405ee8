import type { VNode } from "preact";
import { t } from "../text/translate.ts";

const OF_LANGUAGES = ["UTF-8", "GB18030", "Big5", "Shift_JIS", "EUC-KR", "Windows-1252", "Windows-1251"];
const ENCODINGS = {
  text: [...OF_LANGUAGES, "UTF-16LE", "UTF-16BE"],
  /** Windows writes the names in a zip in the code pages of DOS. */
  names: [...OF_LANGUAGES, "CP437", "CP850", "CP866"],
};

interface EncodingProps {
  of: keyof typeof ENCODINGS;
  value?: string;
  onChange(encoding?: string): void;
}

export function EncodingChoice({ of, value = "", onChange }: EncodingProps): VNode {
  return (
    <label class="field">
      {t("Encoding")}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value || undefined)}>
        <option value="">{t("Not chosen")}</option>
        {ENCODINGS[of].map((name) => (
          <option key={name} value={name.toLowerCase()}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
