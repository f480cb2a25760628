/** Lays out the rows of a table on a terminal. */
import { cellsWide } from './text-width.js';

export const GAP = 2;

/** Pads each cell to the width of its column: numbers to the right, and text to the left. Every cell must fit. */
export function alignedRow(cells: string[], widths: number[], numeric: boolean[]): string {
  const padded = cells.map((text, column) => {
    const padding = ' '.repeat(Math.max(0, widths[column] - cellsWide(text)));
    return numeric[column] ? padding + text : text + padding;
  });
  return padded.join(' '.repeat(GAP)).trimEnd();
}
