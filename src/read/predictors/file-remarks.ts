import type { Table } from '../../formats/table.js';
import type { FileRemarks } from '../../problem/predictor-results.js';
import { noHeaderGuess } from '../../problem/remarks/reading.js';
import type { Remark } from '../../problem/remarks/remark.js';

/** What a table's form calls for, and then these `notes`. Call it after the last row. */
export function remarksOnTable(table: Table, notes: Remark[]): FileRemarks {
  return {
    notes: [...table.notes, ...notes],
    guesses: [...(table.maybeHeader ? [noHeaderGuess(table.name)] : []), ...table.guesses],
  };
}
