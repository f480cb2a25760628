/** A sheet as CSV, Markdown or LaTeX, a line at a time. */
import { escapeCsv, escapeLatex, escapeMarkdown } from './escape.js';
import { numericColumns, type Sheet, type SheetCell, sheetText } from './view.js';

export function* csvLines({ columns, rows }: Sheet): Generator<string> {
  const line = (cells: SheetCell[]) =>
    `${cells.map((cell) => (typeof cell === 'string' ? escapeCsv(cell) : sheetText(cell))).join(',')}\n`;
  yield line(columns);
  for (const row of rows) yield line(row);
}

export function* markdownLines(sheet: Sheet, digits: number): Generator<string> {
  const line = (cells: SheetCell[]) =>
    `| ${cells.map((cell) => escapeMarkdown(sheetText(cell, digits))).join(' | ')} |\n`;
  yield line(sheet.columns);
  yield line(numericColumns(sheet).map((numeric) => (numeric ? '--:' : ':--')));
  for (const row of sheet.rows) yield line(row);
}

function latexCell(cell: SheetCell, digits: number): string {
  const text = sheetText(cell, digits);
  if (typeof cell === 'string') return escapeLatex(text);
  const [, mantissa, power] = /^(.*)e\+?(-?\d+)$/.exec(text) ?? [];
  return power ? `$${mantissa} \\times 10^{${power}}$` : text.replace('Infinity', () => '$\\infty$');
}

export function* latexLines(sheet: Sheet, digits: number): Generator<string> {
  const line = (cells: SheetCell[]) => `${cells.map((cell) => latexCell(cell, digits)).join(' & ')} \\\\\n`;
  const alignment = numericColumns(sheet).map((numeric) => (numeric ? 'r' : 'l'));
  yield `% Needs \\usepackage{booktabs}.\n\\begin{tabular}{${alignment.join('')}}\n\\toprule\n`;
  yield `${line(sheet.columns)}\\midrule\n`;
  for (const row of sheet.rows) yield line(row);
  yield '\\bottomrule\n\\end{tabular}\n';
}
