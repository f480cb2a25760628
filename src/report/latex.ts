/** A sheet as a LaTeX table that pdfLaTeX compiles, or that says what it needs. */
import { printable } from './escape.js';
import { numericColumns, type Sheet, type SheetCell, sheetText } from './view.js';

const TEXT: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // At the start of a row, these would be read as an argument of the line break before it.
  '[': '{[}',
  '*': '{*}',
  '-': '-{}',
  // A CI runner obeys a line that starts with two.
  ':': '{:}',
};

/** Pairs of a sign and its form in a formula. Capitals that look Latin have no command. */
const SIGNS =
  'α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa λ lambda μ mu ν nu ξ xi ' +
  'π pi ϖ varpi ρ rho ϱ varrho ς varsigma σ sigma τ tau υ upsilon φ varphi ϕ phi χ chi ψ psi ω omega ο mathit{o} ' +
  'Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega Α mathrm{A} Β mathrm{B} Ε mathrm{E} ' +
  'Ζ mathrm{Z} Η mathrm{H} Ι mathrm{I} Κ mathrm{K} Μ mathrm{M} Ν mathrm{N} Ο mathrm{O} Ρ mathrm{P} Τ mathrm{T} Χ mathrm{X} ' +
  '≤ leq ≥ geq ≠ neq ≈ approx ∞ infty √ surd ℓ ell ‖ Vert ′ prime − mathord{-} \u0301 acute \u0308 ddot';
const MATH = new Map([...SIGNS.matchAll(/(\S) (\S+)/g)].map(([, sign, command]) => [sign, `\\${command}`]));

/** An accented Greek letter is its accents around the plain one. */
function asFormula(sign: string): string {
  const commands = [...(MATH.has(sign) ? sign : sign.normalize('NFD'))].map((part) => MATH.get(part));
  return commands.includes(undefined) ? sign : `$${commands.reduce((inner, accent) => `${accent}{${inner}}`)}$`;
}

function escapeLatex(text: string): string {
  return printable(text.normalize())
    .replace(/[\\~^<>|[*&%$#_{}]|-(?=-)|:(?=:)/g, (letter) => TEXT[letter] ?? `\\${letter}`)
    .replace(/[\u0370-\u22ff]/g, asFormula);
}

/** What the T1 encoding has: the Latin letters of Europe, less a few, and common punctuation. */
const BEYOND_T1 = /[^ -ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’“”„…€]/;

function latexCell(cell: SheetCell, digits: number): string {
  const text = sheetText(cell, digits);
  if (typeof cell === 'string') return escapeLatex(text);
  const formula = text.replace(/e\+?(-?\d+)$/, ' \\times 10^{$1}').replace('Infinity', '\\infty');
  return /^-|\\/.test(formula) ? `$${formula}$` : formula;
}

/** In points: the text of an article, an average letter of its 10-point font, and the padding of a column. */
const PAGE = { width: 345, letter: 5, padding: 12 };

/** An estimate, since the page and the font are the user's. */
export function fitsPage({ columns, rows }: Sheet, digits: number): boolean {
  const lengths = columns.map((title) => title.length);
  for (const row of rows)
    row.forEach((cell, column) => {
      lengths[column] = Math.max(lengths[column], sheetText(cell, digits).length);
    });
  return lengths.reduce((width, length) => width + length * PAGE.letter + PAGE.padding, 0) <= PAGE.width;
}

export function* latexLines(sheet: Sheet, digits: number, caption?: string): Generator<string> {
  const alignment = numericColumns(sheet).map((numeric) => (numeric ? 'r' : 'l'));
  const needs = new Set(['% Needs \\usepackage{booktabs}.\n']);
  const inspect = (cell: SheetCell | undefined) => {
    if (typeof cell !== 'string' || !/[^ -~]/.test(cell)) return;
    const text = escapeLatex(cell);
    if (BEYOND_T1.test(text))
      needs.add(
        '% Needs XeLaTeX or LuaLaTeX, with \\usepackage{fontspec} and a font that has every script used here.\n',
      );
    else if (/[^ -~\xa0]/.test(text)) needs.add('% Needs \\usepackage[T1]{fontenc}.\n');
  };
  [caption, ...sheet.columns].forEach(inspect);
  for (const row of sheet.rows) row.forEach(inspect);
  const line = (cells: SheetCell[]) => `${cells.map((cell) => latexCell(cell, digits)).join(' & ')} \\\\\n`;
  yield* needs;
  if (caption) yield `\\begin{table}\n\\centering\n\\caption{${escapeLatex(caption)}}\n`;
  yield `\\begin{tabular}{${alignment.join('')}}\n\\toprule\n${line(sheet.columns)}\\midrule\n`;
  for (const row of sheet.rows) yield line(row);
  yield `\\bottomrule\n\\end{tabular}\n${caption ? '\\end{table}\n' : ''}`;
}
