const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const LARGEST_SPELLED = 3999;
const SMALL_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const ORDINAL_WORDS: Record<string, string> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};

function roman(number: number): string {
  const [letters, value] = ROMAN.find(([, each]) => each <= number) ?? ["", 0];
  return letters && letters + roman(number - value);
}

function chinese(number: number, digits: string, units: string): string {
  const places = [...String(number)].map((digit, at, all) =>
    digit === "0" ? "零" : `${digits[Number(digit) - 1]}${units[all.length - at - 2] ?? ""}`,
  );
  return places.join("").replace(/零+/g, "零").replace(/零$/, "").replace(/^一十/, "十");
}

function english(number: number): string {
  const word = SMALL_WORDS[number] ?? TENS[Math.floor(number / 10) - 2];
  if (!word) return String(number);
  return number > 20 && number % 10 ? `${word}-${SMALL_WORDS[number % 10]}` : word;
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Past the last letter, Word goes on with aa and bb. */
const repeating =
  (letters: string) =>
  (number: number): string =>
    letters.charAt((number - 1) % letters.length).repeat(Math.ceil(number / letters.length));

/** Past the last letter, a browser goes on with aa and ab. */
const alphabetic = (number: number): string =>
  number > 0 ? alphabetic(Math.floor((number - 1) / 26)) + LATIN[(number - 1) % 26] : "";

const oneOf =
  (signs: string) =>
  (number: number): string =>
    signs[number - 1] ?? String(number);

/** Each with its names in Word, PowerPoint and CSS, and its first number, by which OpenDocument and HTML name it. */
const FORMATS: [RegExp, (number: number) => string][] = [
  [/^(i|lowerRoman|lower-roman|romanLc)$/, roman],
  [/^(I|upperRoman|upper-roman|romanUc)$/, (number) => roman(number).toUpperCase()],
  [/^(lowerLetter|alphaLc)$/, repeating(LATIN)],
  [/^(upperLetter|alphaUc)$/, repeating(LATIN.toUpperCase())],
  [/^(a|lower-(alpha|latin))$/, alphabetic],
  [/^(A|upper-(alpha|latin))$/, (number) => alphabetic(number).toUpperCase()],
  [/^(01|decimalZero|decimal-leading-zero)$/, (number) => String(number).padStart(2, "0")],
  [
    /^(1st|ordinal)$/,
    (number) => number + ((Math.floor(number / 10) % 10 !== 1 && ["", "st", "nd", "rd"][number % 10]) || "th"),
  ],
  [/^(One|cardinalText)$/, (number) => capitalised(english(number))],
  [
    /^(First|ordinalText)$/,
    (number) =>
      capitalised(english(number).replace(/[a-z]+$/, (word) => ORDINAL_WORDS[word] ?? `${word.replace(/y$/, "ie")}th`)),
  ],
  [
    /^(一|(chinese|japanese|taiwanese)Counting|ea1|cjk-ideographic|(simp|trad)-chinese-informal)/,
    (number) => chinese(number, "一二三四五六七八九", "十百千"),
  ],
  [
    /^(壹|chineseLegal|ideographLegal|(simp|trad)-chinese-formal)/,
    (number) => chinese(number, "壹贰叁肆伍陆柒捌玖", "拾佰仟"),
  ],
  [/^(甲|ideographTraditional|cjk-heavenly-stem)$/, oneOf("甲乙丙丁戊己庚辛壬癸")],
  [/^(子|ideographZodiac|cjk-earthly-branch)$/, oneOf("子丑寅卯辰巳午未申酉戌亥")],
  [/^(①|decimalEnclosedCircle|circleNum)/, oneOf("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")],
  [/^decimalEnclosedParen$/, (number) => `(${number})`],
  [/^(α|lower-greek)$/, oneOf("αβγδεζηθικλμνξοπρστυφχψω")],
  [/^(а|russianLower)$/, repeating("абвгдежзиклмнопрстуфхцчшщыэюя")],
  [/^(А|russianUpper)$/, repeating("АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ")],
];

/** An item's number as its list shows it, since a contract refers to its clauses by these. Unknown formats give digits. */
export function listNumber(number: number, format = ""): string {
  if (format === "none") return "";
  const spell = number >= 1 && number <= LARGEST_SPELLED && FORMATS.find(([names]) => names.test(format))?.[1];
  return spell ? spell(number) : String(number);
}
