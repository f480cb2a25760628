/** Where an example stands in its file, packed into one number so that millions of them can be kept. */

/** A line of the file, or a row's number where the line does not identify it. It is never `NO_LOCATION`. */
export type Location = number;

export const NO_LOCATION: Location = 0;

/** The difference between the locations of two lines, or of two rows, that follow each other. */
export const LOCATION_STEP = 2;

export const atLine = (line: number): Location => 2 * line;

/** Rows count from 1. */
export const atRow = (row: number): Location => 2 * row + 1;

export function unpacked(location: Location): { line?: number; row?: number } {
  return location % 2 === 0 ? { line: location / 2 } : { row: (location - 1) / 2 };
}
