// Changing a workbook or a docx and reading a CSV file, beside openpyxl, python-docx and pandas.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { Sandbox } from "../sandbox.ts";
import type { Comparison } from "./comparison.ts";
import { call, prepare } from "./documents.ts";
import type { Figures } from "./measures.ts";
import { interleaved } from "./report.ts";

const OPENPYXL =
  'import openpyxl; b = openpyxl.load_workbook("orders-1.xlsx"); b.active["E5"] = 1; b.save("peer.xlsx")';
const PYTHON_DOCX = `import docx
d = docx.Document("1.docx")
[run] = [run for p in d.paragraphs if "lighthouse" in p.text for run in p.runs]
run.text = "harbour"
d.save("peer.docx")`;
const PANDAS = 'import pandas; assert len(pandas.read_csv("1.csv")) == 50_000';

export async function tables(sandbox: Sandbox): Promise<Comparison[]> {
  const { markitdown, files } = prepare();
  const python = path.join(path.dirname(markitdown), "python");
  const fresh = (name: string): string => {
    fs.copyFileSync(path.join(files, name), path.join(sandbox.workspace, name));
    return name;
  };

  function edit(scale: number): Promise<Figures> {
    const args = { path: fresh(`orders-${scale}.xlsx`), cells: [{ at: "E5", rows: [[1]] }] };
    return call(sandbox, "edit_document", args, `F${20_000 * scale + 1}: `, "--approve", "changes");
  }

  function replace(scale: number): Promise<Figures> {
    const args = { path: fresh(`${scale}.docx`), replace: [{ old: "lighthouse", new: "harbour" }] };
    return call(sandbox, "edit_document", args, "harbour", "--approve", "changes");
  }

  const read = (scale: number): Promise<Figures> =>
    call(sandbox, "read_table", { path: fresh(`${scale}.csv`), offset: 50_000 * scale - 100 }, "lighthouse");

  async function compare(measure: string, lyra: typeof edit, peer: string, code: string): Promise<Comparison[]> {
    const taken = await interleaved(3, {
      lyra: () => lyra(1),
      tenfold: () => lyra(10),
      async peer() {
        for (const name of ["orders-1.xlsx", "1.docx", "1.csv"]) fresh(name);
        const started = performance.now();
        execFileSync(python, ["-c", code], { cwd: sandbox.workspace });
        return { time: performance.now() - started };
      },
    });
    const usual = "the usual size";
    return [
      {
        measure,
        unit: " ms",
        lyra: taken.lyra.time,
        peers: { [peer]: taken.peer.time },
        over: peer,
        goals: { reach: 1 },
      },
      {
        measure: "The same at ten times the size",
        unit: " ms",
        lyra: taken.tenfold.time,
        peers: { [usual]: taken.lyra.time },
        over: usual,
        goals: { reach: 12 },
      },
      {
        measure: "Its peak memory, in both processes",
        unit: " MiB",
        lyra: taken.tenfold.peakMiB,
        peers: {},
        goals: { reach: 400 },
      },
    ];
  }

  return [
    ...(await compare("Changing a cell of a 20,000-row workbook", edit, "openpyxl", OPENPYXL)),
    ...(await compare("Changing a clause of a 100-page docx", replace, "python-docx", PYTHON_DOCX)),
    ...(await compare("Reading a 50,000-row CSV", read, "pandas", PANDAS)),
  ];
}
