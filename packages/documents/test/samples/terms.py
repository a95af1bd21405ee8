# Writes terms.docx and terms.pptx, which hold one of each thing that changes what text says.
import io

import docx
import pptx
from docx.oxml import parse_xml
from docx.enum.style import WD_STYLE_TYPE
from pptx.util import Inches
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from PIL import Image


def picture(size, kind):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, kind)
    return file


N = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
d = docx.Document()


def paragraph(x):
    d.element.body.sectPr.addprevious(parse_xml(f"<w:p {N}>{x}</w:p>"))


def run(t, p=""):
    return f'<w:r><w:rPr>{p}</w:rPr><w:t xml:space="preserve">{t}</w:t></w:r>'


def field_mark(t, x=""):
    return f'<w:r><w:fldChar w:fldCharType="{t}">{x}</w:fldChar></w:r>'


def field(c, res, ff=""):
    return (
        field_mark("begin", ff)
        + f'<w:r><w:instrText xml:space="preserve"> {c} </w:instrText></w:r>'
        + field_mark("separate")
        + res
        + field_mark("end")
    )


d.add_heading("Terms", 1)
s = d.styles.add_style("Old", WD_STYLE_TYPE.CHARACTER)
s.font.strike = True
s = d.styles.add_style("Secret", WD_STYLE_TYPE.PARAGRAPH)
s.font.hidden = True
paragraph(
    run("10")
    + run("5", '<w:vertAlign w:val="superscript"/>')
    + run(" H")
    + run("2", '<w:vertAlign w:val="subscript"/>')
    + run("O rent ")
    + run("900", '<w:rStyle w:val="Old"/>')
    + run("840 ")
    + run("or 5", "<w:vanish/>")
)
d.add_paragraph("secret para", "Secret")
paragraph(
    run("50 ")
    + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>'
    + run("g ")
    + '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>'
    + run(" Yes ")
    + run("W", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>')
)
paragraph(run("Pay ") + field('HYPERLINK "https://example.org/fees"', run("here")))
paragraph(
    run("Pets ")
    + field(
        "FORMCHECKBOX",
        "",
        '<w:ffData><w:name w:val="a"/><w:checkBox><w:sizeAuto/><w:default w:val="0"/><w:checked/></w:checkBox></w:ffData>',
    )
    + run(" Term ")
    + field(
        "FORMDROPDOWN",
        "",
        '<w:ffData><w:name w:val="b"/><w:ddList><w:result w:val="1"/><w:listEntry w:val="month"/><w:listEntry w:val="year"/></w:ddList></w:ffData>',
    )
    + run(" Name ")
    + field("FORMTEXT", run("Ann"), '<w:ffData><w:name w:val="c"/><w:textInput/></w:ffData>')
)
paragraph(
    run("Date ")
    + "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>"
    + run("Pick one")
    + "</w:sdtContent></w:sdt>"
)
by = 'w:author="Landlord" w:date="2026-03-08T09:00:00Z"'
paragraph(
    run("Notice ")
    + f'<w:del w:id="1" {by}><w:r><w:delText>90</w:delText></w:r></w:del><w:ins w:id="2" {by}>{run("7")}</w:ins>'
    + run(" days")
)
d.add_paragraph("Rent", "List Number")
paragraph(
    f'<w:pPr><w:pStyle w:val="ListNumber"/><w:rPr><w:del w:id="3" {by}/></w:rPr></w:pPr><w:del w:id="4" {by}><w:r><w:delText>Pets</w:delText></w:r></w:del>'
)
d.add_paragraph("Notice", "List Number")
d.add_paragraph("dot", "List Bullet")
d.add_paragraph("Keys", "List Number")
m = lambda t: f"<m:r><m:t>{t}</m:t></m:r>"
paragraph(
    run("So ")
    + f'<m:oMath>{m("x=")}<m:f><m:num>{m("a+1")}</m:num><m:den><m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e><m:sSup><m:e>{m("b")}</m:e><m:sup>{m("2")}</m:sup></m:sSup></m:e></m:rad></m:den></m:f></m:oMath>'
)
t = d.add_table(3, 3)
t.cell(0, 0).merge(t.cell(0, 1)).text = "wide"
t.cell(0, 2).text = "c"
t.cell(1, 0).merge(t.cell(2, 0)).text = "tall"
t.cell(1, 1).text = "x"
t.cell(2, 2).text = "y"
i = t.cell(1, 2).add_table(1, 2)
i.cell(0, 0).text = "i"
i.cell(0, 1).text = "j"
d.add_picture(picture((300, 200), "PNG"))
d.add_picture(picture((200, 100), "JPEG"))
d.add_paragraph("End")
d.save("terms.docx")
p = pptx.Presentation()
s = p.slides.add_slide(p.slide_layouts[1])
s.shapes.title.text = "Plan"
q = s.placeholders[1].text_frame.paragraphs[0]
for t, a in [("10", {}), ("5", {"baseline": "30000"}), (" was ", {}), ("900", {"strike": "sngStrike"})]:
    x = q.add_run()
    x.text = t
    for k, v in a.items():
        x._r.get_or_add_rPr().set(k, v)
for t in "one", "two":
    q = s.placeholders[1].text_frame.add_paragraph()
    q.text = t
    q._p.get_or_add_pPr().append(
        parse_xml(
            '<a:buAutoNum xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" type="alphaLcParenR" startAt="3"/>'
        )
    )
s.shapes.add_picture(picture((300, 200), "PNG"), 0, 0)
b = s.shapes.add_textbox(0, 0, Inches(1), Inches(1))
b.text_frame.text = "ghost"
b._element.nvSpPr.cNvPr.set("hidden", "1")
s = p.slides.add_slide(p.slide_layouts[6])
s._element.set("show", "0")
t = s.shapes.add_table(2, 3, 0, 0, Inches(4), Inches(1)).table
t.cell(0, 0).merge(t.cell(1, 0))
t.cell(0, 0).text = "tall"
t.cell(0, 1).merge(t.cell(0, 2))
t.cell(0, 1).text = "wide"
t.cell(1, 1).text = "x"
c = CategoryChartData()
c.categories = ["A", "B"]
c.add_series("S", (4.4, 0.1 + 0.2))
s.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, Inches(2), Inches(4), Inches(3), c)
s.shapes.add_picture(picture((200, 100), "JPEG"), 0, 0)
p.save("terms.pptx")
