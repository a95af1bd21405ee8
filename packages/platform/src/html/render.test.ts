import { expect, test } from "vitest";
import { applyStyleSheet, parseHtml, readStyleSheet, removeHidden, render } from "./index.ts";

function markdown(html: string, isFile = false) {
  const { page } = parseHtml(html, { isFile });
  applyStyleSheet(page, readStyleSheet(page));
  removeHidden(page);
  return render(page);
}

test.each([
  ["10<sup>5</sup> H<sub>2</sub>O x<sup>n+1</sup>y 1<sup>st</sup>", "10⁵ H₂O x^(n+1)y 1st"],
  ['10<span style="vertical-align: super">-3</span>', "10⁻³"],
  ['10<span style="font-size:.58em; position:relative; top:-.33em">5</span>', "10⁵"],
  [
    '$12<span style="font-size:60%; vertical-align:top">99</span> 10<i style="vertical-align:.5em">3</i>',
    "$12⁹⁹ 10^(*3*)",
  ],
  ['<span class="a line-through">90</span>60 <span class="hover:line-through">5</span>', "~~90~~60 5"],
  ["<pre>rent <s>900</s>840, 10<sup>5</sup></pre>", "```\nrent ~~900~~840, 10⁵\n```"],
  ['<table><tr><td>a<td style="font-family:Wingdings">ü<tr><td>b<td>ü</table>', "| a | ✓ |\n| --- | --- |\n| b | ü |"],
  ['Used <meter value="7" max="10"></meter>', "Used [Gauge: 7 of 10]"],
  ["<del>90</del>60 <strike>1</strike> <s style='text-decoration:none'>2</s>", "~~90~~60 ~~1~~ 2"],
  [
    "<style>.a>b.was, #x i {text-decoration:red line-through}</style><p class=a><b class=was>9</b>6<u><b class=was>7</b></u>",
    "~~**9**~~6**7**",
  ],
  [
    "<style>@media print{.a{text-decoration:line-through}} .b{vertical-align:sub}</style><u class=a>1</u><u class=b>2</u>",
    "1₂",
  ],
  ["<del><p>a</p><ul><li>b</ul></del>c", "~~a~~\n\n- ~~b~~\n\nc"],
  ['Pay 5<span style="color:#FFF">00</span> <font color=white>now</font>', "Pay 5[White text: 00] [White text: now]"],
  ["<style>.a{color:rgb(0,0,128)} p{background:navy}</style><p class=a>x<u style='color:#fff'>y</u>", "[Hidden: x]y"],
  ['<u style="background-color:black">x</u><u style="background:url(a.png);color:#fff">y</u>', "[Hidden: x]y"],
  ["<table bgcolor=#003366><tr><td style='color:white'>x</table>", "x"],
  ["<link rel=stylesheet href=a.css><style>p{color:#fff}</style><p>x<u style='background:#000'>y</u>", "xy"],
  ["<link rel=stylesheet href=a.css><table><tr><td bgcolor=navy><u class=b style='color:#fff'>x</u></table>", "x"],
  ["<link rel=stylesheet href=a.css><p class=a>x<u style='color:#fff'>y</u>", "x[White text: y]"],
  ["<style>tr:first-child{color:#fff} th{background:#000}</style><table><tr><th>x</table>", "x"],
  [
    `<style>.n::before{content:"\\2212"} .n:after{content:" " attr(data-u)} .i::before{content:"\\f101"} .z::after{content:none}</style><u class=n data-u=EUR>4</u> <u class="n z">5</u><u class=i></u>`,
    "−4 EUR −5",
  ],
  [
    '<style media="(max-width:600px)">.a{display:none}</style><noscript><style>.a{display:none}</style></noscript><p class=a>x',
    "x",
  ],
  ['<ins datetime="2026-03-08">7</ins>', "[Inserted: 7]"],
  ["<style>span.x{display:none} .x{color:red}</style>a<span class=x>b</span><u style='visibility:hidden'>c</u>", "a"],
  ['5 <font face="Symbol">m</font>g <span style="font-family:\'Wingdings 2\'">R</span>', "5 μg ☑"],
  [
    "<math><mn>2</mn><mfrac><mn>1</mn><mrow><mi>a</mi><mo>+</mo><msup><mi>x</mi><mn>2</mn></msup></mrow></mfrac><msqrt><mi>y</mi></msqrt></math>",
    "2(1/(a+x²))√(y)",
  ],
  ["<math><mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts></math>", "₆¹⁴C"],
  [
    "<input type=radio checked>Yes <input type=radio>No <input value=840><input type=password value=x>",
    "☒ Yes ☐ No [Field: 840]",
  ],
  [
    "<select><option>a<option selected>b</select><select><optgroup><option>c<option>d</optgroup></select><textarea>e</textarea>",
    "[Field: b] [Field: c] [Field: e]",
  ],
  [
    "<ol type=a start=2><li>x<li value=27>y</ol><ol reversed><li>p<li>q</ol><ol start=0><li>z</ol>",
    "b. x\naa. y\n\n2. p\n1. q\n\n0. z",
  ],
  ["<style>ol.r{list-style:upper-roman inside}</style><ol class=r start=4><li>x</ol>", "IV. x"],
  [
    "<img src=a.png><img src=t.gif width=1><video src=https://a.example/v>Old browser</video><svg><text>5 m</text></svg>",
    "[Picture] [Video](https://a.example/v) [Drawing: 5 m]",
  ],
  [
    '<a href="https://a.example/pay">pay</a> <a href="https://a.example/">a.example</a>',
    "[pay](https://a.example/pay) a.example",
  ],
  [
    "<table><tr><td colspan=2>a<td rowspan=2>b<tr style='text-decoration:line-through'><td>c<td>d</table>",
    "| a | [merged ←] | b |\n| --- | --- | --- |\n| ~~c~~ | ~~d~~ | [merged ↑] |",
  ],
  ["<table><tr><td><h1>Bill</h1><tr><td>Tea<td><td>3</table>", "# Bill\n\nTea |  | 3"],
  [
    "<table><tr><th>a<th>b<tr><td>1<td><table><tr><td>2<td>3<tr><td>4<td>5</table></table>",
    "| a | b |\n| --- | --- |\n| 1 | 2; 3<br>4; 5 |",
  ],
])("%s", (html, expected) => expect(markdown(html)).toBe(expected));

test("a page that nests without end is cut, and a file is read to its end", () => {
  const html = `a${"<font>".repeat(2000)}b<script>c</script>${"</font>".repeat(2000)}<p>d`;
  expect(parseHtml(html).excess).toContain("nested");
  expect(markdown(html)).toBe("a");
  expect(markdown(html, true)).toBe("ab\n\nd");
});
