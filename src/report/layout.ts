/** Lays out the rows of a table on a terminal. */
import Table from 'cli-table3';
import { cellsWide } from './text-width.js';

export const GAP = 2;
const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';
const chars = { ...Object.fromEntries(BORDERS.split(' ').map((part) => [part, ''])), middle: ' '.repeat(GAP) };
const style = { head: [], border: [], 'padding-left': 0, 'padding-right': 0 };

/**
 * Returns the function that makes a line of a row. cli-table3 miscounts the width of many scripts, and takes quadratic
 * time over a long table. So it only lays out placeholders as wide as the cells, once for each combination of widths,
 * and the spaces between those are reused.
 */
export function layout(colWidths: number[], numeric: boolean[]): (row: string[]) => string {
  const colAligns = numeric.map((right) => (right ? 'right' : 'left'));
  const spaces = new Map<string, string[]>();
  return (row) => {
    // Nothing follows a last cell of text, so only its start matters.
    const shape = row.map((text, column) =>
      column < row.length - 1 || numeric[column] ? cellsWide(text) : Math.min(1, text.length),
    );
    let between = spaces.get(String(shape));
    if (!between) {
      const table = new Table({ chars, style, colWidths, colAligns });
      table.push(shape.map((width) => 'x'.repeat(width)));
      between = table.toString().split(/x+/);
      spaces.set(String(shape), between);
    }
    return row
      .filter((_, column) => shape[column] > 0)
      .map((text, i) => between[i] + text)
      .join('');
  };
}
