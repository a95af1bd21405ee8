"""Writes the benchmark's documents into the current folder, with the libraries that export scripts use."""

import csv
import datetime
import os
import random

import docx
import xlsxwriter
from reportlab.pdfgen.canvas import Canvas

random.seed(1)
SYLLABLES = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]
WORDS = ["".join(random.choices(SYLLABLES, k=random.randint(1, 4))) for _ in range(20_000)]
LAST = "lighthouse"


def words(count):
    # As in a real language, a few words are very common and most are rare.
    return " ".join(WORDS[int(len(WORDS) ** random.random()) - 1] for _ in range(count))


def pdf(name, pages, last=LAST):
    canvas = Canvas(name)
    for page in range(pages):
        text = canvas.beginText(50, 790)
        text.textLines([words(12) for _ in range(40)] + [last if page == pages - 1 else ""])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()


def word(name, pages, last=LAST):
    document = docx.Document()
    for _ in range(pages):
        document.add_heading(words(4), 2)
        for _ in range(8):
            paragraph = document.add_paragraph(words(30))
            paragraph.add_run(f" {words(2)} ").bold = True
            paragraph.add_run(words(28))
        document.add_page_break()
    document.add_paragraph(last)
    document.save(name)


def workbook(name, rows):
    with xlsxwriter.Workbook(name, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Id", "Day", "Shop", "What", "Count", "Sum"])
        for row in range(1, rows):
            day = datetime.date(2020, 1, 1) + datetime.timedelta(row % 2000)
            sheet.write_row(row, 0, [row, day, words(1), words(3), row % 9, random.randint(1, 99_999) / 100])
        sheet.write(rows, 0, LAST)


def orders(name, rows):
    """Each row has a formula, and the last sums them. All have their results, as a spreadsheet program leaves them."""
    with xlsxwriter.Workbook(name, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet, total = book.add_worksheet(), 0
        sheet.write_row(0, 0, ["Id", "Day", "Shop", "Count", "Price", "Sum"])
        for row in range(1, rows):
            day = datetime.date(2020, 1, 1) + datetime.timedelta(row % 2000)
            count, price = row % 9 + 1, (row * 7919 % 99_999 + 1) / 100
            total += count * price
            sheet.write_row(row, 0, [row, day, WORDS[row % 5000], count, price])
            sheet.write_formula(row, 5, f"=D{row + 1}*E{row + 1}", None, count * price)
        sheet.write_formula(rows, 5, f"=SUM(F2:F{rows})", None, total)


def statement(name, rows):
    with open(name, "w", newline="") as file:
        lines = csv.writer(file)
        lines.writerow(["Id", "Day", "Shop", "What", "Count", "Sum"])
        for row in range(1, rows + 1):
            day = datetime.date(2020, 1, 1) + datetime.timedelta(row % 2000)
            what = LAST if row == rows else f"{WORDS[row % 20_000]}, {WORDS[row % 777]}"
            lines.writerow([row, day, WORDS[row % 500], what, row % 9, row * 7919 % 99_999 / 100])


for scale in (1, 10):
    orders(f"orders-{scale}.xlsx", 20_000 * scale)
    statement(f"{scale}.csv", 50_000 * scale)
    pdf(f"{scale}.pdf", 100 * scale)
    word(f"{scale}.docx", 100 * scale)
    workbook(f"{scale}.xlsx", 20_000 * scale)

for number in range(1000):
    os.makedirs(f"papers/{number // 50}", exist_ok=True)
    stem, last = f"papers/{number // 50}/{number}", LAST if number == 500 else ""
    if number % 10 == 1:
        word(f"{stem}.docx", 2, last)
    elif number % 2 == 0:
        pdf(f"{stem}.pdf", 2, last)
    else:
        with open(f"{stem}.md", "w") as file:
            file.write("\n\n".join(words(60) for _ in range(16)))


def photo():
    """As a phone's camera saves one: 4 MB, on its side. ReportLab brings Pillow."""
    from PIL import Image

    size, exif = (4032, 3024), Image.Exif()
    exif[0x112] = 6
    shapes = [Image.effect_noise((200, 150), 80).resize(size, Image.BICUBIC) for _ in "RGB"]
    channels = [Image.blend(shape, Image.effect_noise(size, 30), 0.25) for shape in shapes]
    Image.merge("RGB", channels).save("photo.jpg", quality=92, exif=exif)


photo()
