/** Where the rows of a table's batch stand in their file. */
import type { Batch } from '../../../formats/batch.js';
import type { Table } from '../../../formats/table.js';
import type { Place } from '../../../problem/errors.js';
import { atLine, atRow, type Location, unpacked } from '../location.js';
import { type LocatedRows, Selection } from '../selection.js';

/** One line of JSON may hold many rows, so there a line serves only where it is the row's number too. */
export function locationIn(table: Table, batch: Batch, row: number): Location {
  const line = batch.lines[row];
  const rowNumber = batch.rowsBefore + row + 1;
  return line === rowNumber || (line > 0 && !table.placesNameRows) ? atLine(line) : atRow(rowNumber);
}

export function placeInTable(table: Table, location: Location, column?: number): Place {
  const { line = 0, row = 0 } = unpacked(location);
  const place = table.at(column, line, row);
  return row > 0 ? { ...place, part: place.part ?? `row ${row}` } : place;
}

class BatchRows implements LocatedRows {
  constructor(
    private readonly table: Table,
    private readonly batch: Batch,
  ) {}

  location(row: number): Location {
    return locationIn(this.table, this.batch, row);
  }

  place(row: number, column?: number): Place {
    return this.batch.place(row, column);
  }
}

export function allRowsOf(table: Table, batch: Batch): Selection {
  return Selection.whole(new BatchRows(table, batch), batch.rows, batch.rowsBefore);
}

export function oneRowOf(table: Table, batch: Batch, row: number): Selection {
  return Selection.of(new BatchRows(table, batch), { rows: [row], positions: [batch.rowsBefore + row] });
}
