# Writes a workbook whose conditional formats strike out, change the currency, blank out, and only colour.
import openpyxl
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat

book = openpyxl.Workbook()
sheet = book.active
for row in [("Item", "Cost", "State"), ("Hotel", 120, "cancelled"), ("Ferry", 40, "UK"), ("Tip", 0, "paid")]:
    sheet.append(row)


def add(cells, kind, formula, operator=None, **look):
    sheet.conditional_formatting.add(cells, Rule(kind, formula=formula, operator=operator, dxf=DifferentialStyle(**look)))


add("A2:A4", "expression", ['$C2="cancelled"'], font=Font(strike=True))
add("B2:B3", "expression", ['$C2="UK"'], numFmt=NumberFormat(164, '"£"0.00'))
add("B4", "cellIs", ["0", "5"], "between", font=Font(color="FFFFFF"))
add("C2:C4", "cellIs", ['"paid"'], "equal", font=Font(color="FFFFFF"), fill=PatternFill(bgColor="008000"))
book.save("conditions.xlsx")
