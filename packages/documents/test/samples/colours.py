# Writes a text, slides and a workbook with words that show, and words that cannot be told from their background.
import docx, openpyxl, pptx
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor
from openpyxl.styles import Font, PatternFill
from pptx.dml.color import RGBColor as SlideColour
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Inches

CASES = [("plain", "000000", None), ("white", "FFFFFF", None), ("banner", "FFFFFF", "000080"), ("blended", "000080", "000080")]
shading = lambda fill: parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:color="auto" w:fill="{fill}"/>')

text = docx.Document()
for word, colour, fill in CASES:
    paragraph = text.add_paragraph()
    paragraph.add_run(word).font.color.rgb = RGBColor.from_string(colour)
    if fill:
        paragraph._p.get_or_add_pPr().append(shading(fill))
for cell, (word, colour, fill) in zip(text.add_table(1, 4).rows[0].cells, CASES):
    cell.paragraphs[0].add_run(word).font.color.rgb = RGBColor.from_string(colour)
    if fill:
        cell._tc.get_or_add_tcPr().append(shading(fill))
run = text.add_paragraph().add_run("blacked out")
run.font.color.rgb = RGBColor(0, 0, 0)
run.font.highlight_color = WD_COLOR_INDEX.BLACK
for style in list(text.styles):
    if style.name != "Normal":
        style.delete()
text.save("colours.docx")

talk = pptx.Presentation()
for layout in list(talk.slide_layouts)[:6] + list(talk.slide_layouts)[7:]:
    talk.slide_layouts.remove(layout)


def box(slide, word, colour, fill=None):
    shape = slide.shapes.add_textbox(Inches(1), Inches(1), Inches(3), Inches(1))
    run = shape.text_frame.paragraphs[0].add_run()
    run.text = word
    if colour:
        run.font.color.rgb = SlideColour.from_string(colour)
    else:
        run.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    if fill:
        shape.fill.solid()
        shape.fill.fore_color.rgb = SlideColour.from_string(fill)


new = lambda: talk.slides.add_slide(talk.slide_layouts[0])
for case in CASES:
    box(new(), *case)
box(new(), "themed", None)
night = new()
night.background.fill.solid()
night.background.fill.fore_color.rgb = SlideColour(0, 0, 0)
box(night, "stars", "FFFFFF")
box(night, "bats", "000000")
band = new()
box(band, "", "000000", "000080")
box(band, "caption", "FFFFFF")
talk.save("colours.pptx")

book = openpyxl.Workbook()
for column, (word, colour, fill) in enumerate(CASES, 1):
    for row, value in enumerate([word, column], 1):
        cell = book.active.cell(row, column, value)
        cell.font = Font(color=colour)
        if fill:
            cell.fill = PatternFill("solid", fgColor=fill)
book.save("colours.xlsx")
