/** One row of a table, as every format gives it. */
import type { Text } from '../problem/errors.js';
import type { Cell, Json } from './cells.js';

/** An empty row that was passed over. */
export interface Gap {
  line: number;
  /** It holds separators alone, which is how pandas writes a row of NaN. Otherwise it is a blank line. */
  bare: boolean;
}

export interface Row {
  cells: Cell[];
  /** The line on which it starts, from 1. It is 0 where a row has no line of its own, as in Parquet. */
  line: number;
  /** What is wrong with the row. The error is thrown when the row's turn comes. */
  fault?: Text;
  /** The empty rows just above it. */
  gaps?: Gap[];
  /** The JSON object that the cells came from. */
  record?: Map<string, Json>;
}
