/** How wide the rows of a file are. Titles, the header and the separator are all told by that. */
import type { Cell } from '../cells.js';

/** The number of cells up to the last that is not empty. */
export function usedWidth(cells: Cell[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

/** The width that most rows have. Of two that are as common, the one that was met later. */
export function commonestWidth(widths: number[]): number {
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  let commonest = { width: 0, count: 0 };
  for (const [width, count] of counts) if (count >= commonest.count) commonest = { width, count };
  return commonest.width;
}

/** The later half of the first rows, which is clear of titles and of the header. */
export function laterHalf<T>(rows: T[]): T[] {
  return rows.slice(Math.floor(rows.length / 2));
}
