#!/bin/sh
# Has LibreOffice write the samples from the flat files here, and from those of the Python scripts, and Poppler the picture of a scan.
# It needs Writer, Calc, Impress and Math, Chromium, and python-docx, python-pptx, openpyxl and ReportLab.
set -e
cd "$(dirname "$0")"
profile=$(mktemp -d)
trap 'rm -r "$profile"' EXIT
save() { soffice "-env:UserInstallation=file://$profile" --headless --convert-to "$@" >/dev/null; }
save 'pdf:writer_pdf_Export:{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"sésame"}}' lease.fodt
mv lease.pdf locked.pdf
for format in docx doc odt epub pdf; do save $format lease.fodt; done
for format in xlsx xls ods; do save $format budget.fods trip.fods; done
for format in pptx odp; do save $format talk.fodp; done
python3 terms.py
for format in doc odt; do save $format terms.docx; done
save odp terms.pptx
python3 colours.py
for format in doc odt; do save $format colours.docx; done
for format in xls ods; do save $format colours.xlsx; done
save odp colours.pptx
python3 conditions.py
for format in xls ods; do save $format conditions.xlsx; done
pdftoppm -r 150 -mono -singlefile lease.pdf "$profile/scan"
save pdf "$profile/scan.pbm"
save pdf:writer_web_pdf_Export printed.html
mv printed.pdf printed-libreoffice.pdf
chromium --headless --no-pdf-header-footer --print-to-pdf=printed-chromium.pdf printed.html
python3 form.py
