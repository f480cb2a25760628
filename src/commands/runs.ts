/** `--runs`: solves one problem for each row of a table. */
import { type Cell, plainValue } from '../formats/cells.js';
import { openTable, withFile } from '../formats/file.js';
import { flag, InputError, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import type { Remark } from '../problem/remarks/remark.js';
import { invalidRowsNote } from '../problem/remarks/runs.js';
import { splitOffTables } from '../problem/vocabulary.js';
import { RunReader } from '../read/runs.js';
import { arithmetic } from './arithmetic.js';
import type { Solver } from './solve.js';

/** Takes many problems, each with the cells that gave it. Those of one `kind` have the same fields, and make the same assumptions. */
export interface Batch {
  add(fields: Fields, data: Data, cells: Cell[], kind: number): void;
  addInvalid(error: InputError, cells: Cell[]): void;
}

/** A row as an object, for JSON. */
export function rowRecord(header: string[], cells: Cell[]): object {
  return Object.fromEntries(header.map((title, column) => [title, plainValue(cells[column])]));
}

/** Opens a table of runs, and closes it when `use` is done with it. */
export function withRuns<T>(
  path: string,
  solver: Solver,
  fields: Fields,
  use: (reader: RunReader) => Promise<T>,
): Promise<T> {
  const [tableFlags, flags] = splitOffTables(fields);
  const reading = { ...tableFlags, progress: solver.progress.reading };
  return withFile(path, reading, async (file) => {
    const jsonForms = { listKeys: ['runs'], rowKeys: ['n', 'risk', 'errors', 'kl'], ragged: true };
    const table = await openTable(file, { ...reading, ...jsonForms });
    return use(new RunReader(table, solver.command.fields, flags, arithmetic));
  });
}

/** Adds the flag that could help, if any could. */
function withAdvice(error: InputError, lacksInput: boolean, { table, columns }: RunReader): InputError {
  if (error.code !== 'usage')
    return error.advising(words`To keep such rows without a result, pass ${flag('skipInvalid')}.`);
  const hasUnusedColumn = table.header?.some((_, column) => !columns.includes(column));
  if (!lacksInput || !hasUnusedColumn) return error;
  return error.advising(words`A column of another name needs ${flag('column')}, as in risk=train/err.`);
}

/** Hands each row to the batch, and returns the notes on the table. The guesses about it are then in `reader.guesses`. */
export async function solveRuns(
  reader: RunReader,
  solver: Solver,
  batch: Batch,
  skipInvalid = false,
): Promise<Remark[]> {
  const { table } = reader;
  let valid = 0;
  let firstFault: InputError | undefined;
  for await (const rows of table.rows())
    for (const row of rows)
      try {
        const kind = reader.kindOf(row);
        const fields = reader.fieldsOf(row.cells, kind);
        const data = solver.prepare(fields, kind);
        batch.add(fields, data instanceof Promise ? await data : data, row.cells, kind);
        valid++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const located = reader.locate(error);
        // A guess about a row's file does not make the row invalid, so --skip-invalid must not hide its refusal.
        if (error.field === 'noGuess') throw located;
        if (!skipInvalid) throw withAdvice(located, error.isLacking, reader);
        firstFault ??= located;
        batch.addInvalid(located, row.cells);
      }
  if (valid === 0) throw firstFault?.within({}, 'No row is valid. The first: ');
  const notes = reader.finish();
  if (valid < table.row) notes.push(invalidRowsNote(table.name, table.row - valid, table.row));
  return notes;
}
