from reportlab.pdfgen.canvas import Canvas

canvas = Canvas("form.pdf")
form = canvas.acroForm
for y, label in [(760, "Name"), (720, "Notes"), (660, "Power"), (630, "Size"), (600, "Quay"), (570, "Code"), (540, "Fixed")]:
    canvas.drawString(50, y + 5, label)
form.textfield(name="Text1", tooltip="Your name", x=120, y=760, width=200, height=20)
form.textfield(name="notes", x=120, y=690, width=200, height=55, fieldFlags="multiline", maxlen=0)
form.checkbox(name="power", x=120, y=660)
form.radio(name="size", value="small", selected=True, x=120, y=630)
form.radio(name="size", value="large", x=220, y=630)
form.choice(name="quay", value="N", options=[("North", "N"), ("South", "S")], x=120, y=600, width=100, height=20)
form.textfield(name="code", x=120, y=570, width=100, height=20, maxlen=5, fieldFlags="comb")
form.textfield(name="fixed", value="x", x=120, y=540, width=100, height=20, fieldFlags="readOnly")
canvas.showPage()
canvas.save()
