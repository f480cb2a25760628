/** What a layout hands to the examples stage. */
import type { Keys } from '../../formats/keys.js';
import type { Gap } from '../../formats/row.js';
import type { Place } from '../../problem/errors.js';
import type { Labels } from '../../statistics/block.js';
import type { Location } from './location.js';
import type { Selection } from './selection.js';

/** The losses of some selected rows, one row after the other. A missing loss is NaN. */
export interface RowLosses {
  values: Float64Array;
  labels?: Labels;
  /** The true class of each row as text, where the classes are the slices. */
  labelTexts?: string[];
}

/** Some rows of one file. Its arrays are used again for the next block. */
export interface RowBlock {
  rows: number;
  /** The number of the file's rows above this block. */
  rowsBefore: number;
  /** No rows with cells follow this block. Where the layout cannot tell yet, it is false. */
  isLast: boolean;
  /** The empty rows, each just above the block's `row`. */
  emptyRows: readonly (Gap & { row: number })[];
  /** The hypothesis of each column of losses. It is empty in a long table, whose rows name their own. */
  hypotheses: number[];
  /** Some layouts go over the rows again for further hypotheses. Only the first pass brings new examples. */
  isFirstPass: boolean;
  /** The cells that were read as numbers, as they are in the file, and a name for each of their columns. */
  cells(): { values: Float64Array; names: readonly string[] };
  /** The text in one of the columns that the plan gives a role. */
  texts(column: number): Keys;
  location(row: number): Location;
  place(row: number, column?: number): Place;
  /** Whether every loss of the row is missing. */
  lacksLosses(row: number): boolean;
  /** Cells become losses only now, so that a bad cell in a row that was filtered out is no error. */
  readLosses(selection: Selection): RowLosses;
}

/** The examples stage, as a layout sees it. Hypotheses are numbered across all files, which a layout knows nothing of. */
export interface BlockReceiver {
  /** Gives the numbers of a matrix's hypotheses. `titles` is absent where its columns have no names. */
  enrolColumns(count: number, titles?: string[]): number[];
  /** Gives the number of the hypothesis in the next row. `place` is called only for an error. */
  enrolRow(title: string | undefined, place: () => Place): number;
  take(block: RowBlock): void;
  /** Takes a row of a summary. */
  takeMean(hypothesis: number, mean: number, n: number, isZeroOne: boolean): void;
  /** Takes a further cell of a summary. It gives false if an earlier shard had another value. */
  takeAttribute(hypothesis: number, attribute: Attribute, value: number): boolean;
}

/** What a summary can say of each hypothesis beside its risk. The prior and the posterior are in logs. */
export type Attribute = 'prior' | 'posterior' | 'penalty' | 'complexity';
