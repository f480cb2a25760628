/** References to cells, such as `C4` and `B2:B401`. Columns count from 0, and lines from 1, as a sheet shows them. */

/** A rectangle of cells, with its edges included. */
export interface CellArea {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export const MOST_COLUMNS = 2 ** 14;
const MOST_LINES = 2 ** 20;

/** `C4` is in column 2. */
export function columnOf(reference: string): number {
  let column = 0;
  // The low five bits of a letter, in either case, are its place in the alphabet.
  for (let i = 0; reference.charCodeAt(i) > 64; i++) column = 26 * column + (reference.charCodeAt(i) & 31);
  return column - 1;
}

/** `B2:C9`, one cell, or whole columns such as `B:C`. */
export function areaOf(reference: string): CellArea {
  const [first, last = first] = reference.replaceAll('$', '').split(':');
  const lineOf = (cell: string) => Number(cell.replace(/^[a-z]+/i, ''));
  return { top: lineOf(first) || 1, bottom: lineOf(last) || MOST_LINES, left: columnOf(first), right: columnOf(last) };
}

const QUOTED_TEXT = /"[^"]*"/g;
/** A word with the name of a sheet before it, as in `Labels!B2:B9` or `'My labels'!B2`. */
const ON_OTHER_SHEET = /(?:'[^']*'|(?<![^\s(),;:=+\-*/&<>^'!])[^\s(),;:=+\-*/&<>^'!]+)![\w$:]+/g;
/** The name of a function, such as `LOG10(`, is no reference. */
const REFERENCE = /(?<![\w.$])(?:\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3})(?![\w([])/gi;

/** The areas of its own sheet that a formula refers to. */
export function areasIn(formula: string, sheet: string): CellArea[] {
  let text = formula.includes('"') ? formula.replace(QUOTED_TEXT, '') : formula;
  if (text.includes('!')) {
    const isOwn = (word: string) => word.startsWith(`${sheet}!`) || word.startsWith(`'${sheet}'!`);
    text = text.replace(ON_OTHER_SHEET, (word) => (isOwn(word) ? word.slice(word.lastIndexOf('!') + 1) : ''));
  }
  return (text.match(REFERENCE) ?? []).map(areaOf);
}
