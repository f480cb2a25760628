/** The index of a data frame, as pandas notes it in a Parquet or Arrow file. */
import type { StoredTable } from './stored.js';

/** An index that counts the rows. It is stored as these few numbers, and not as a column. */
export interface RangeIndex {
  name: unknown;
  start: number;
  stop: number;
  step: number;
}

/** Other tools keep pandas' note when they join or filter tables, and then the range is not that of these rows. */
function fitsRows({ start, stop, step }: RangeIndex, stored: StoredTable): boolean {
  let rows = 0;
  for (const group of stored.groups()) rows += group.rows;
  return Math.ceil((stop - start) / step) === rows;
}

/** Each level of the index: the number of a stored column, or a range that has a name. */
export function pandasIndex(stored: StoredTable): (number | RangeIndex)[] {
  const note = JSON.parse((stored.pandasNote ?? '{}').replace(/\bNaN\b|-?\bInfinity\b/g, 'null'));
  const listed: (string | RangeIndex)[] = note.index_columns ?? [];
  const levels: (number | RangeIndex)[] = [];
  for (const level of listed) {
    if (typeof level === 'string') {
      const column = stored.columns.findIndex(({ name }) => name === level);
      if (column >= 0) levels.push(column);
    } else if (level.name !== null && fitsRows(level, stored)) levels.push(level);
  }
  return levels;
}
