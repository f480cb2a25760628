import { type Cell, plainValue } from '../formats/cells.js';
import { openTable, withFile } from '../formats/file.js';
import { flag, InputError, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import type { Remark } from '../problem/result.js';
import { splitOffTables } from '../problem/vocabulary.js';
import { counted, grouped } from '../problem/words.js';
import { RunReader } from '../read/runs.js';
import { arithmetic } from './arithmetic.js';
import type { Solver } from './solve.js';

/** Takes many problems, each with the cells that gave it. Those of one `shape` have the same fields, and make the same assumptions. */
export interface Batch {
  add(fields: Fields, data: Data, cells: Cell[], shape: number): void;
  addInvalid(error: InputError, cells: Cell[]): void;
}

export function rowRecord(header: string[], cells: Cell[]): object {
  return Object.fromEntries(header.map((title, column) => [title, plainValue(cells[column])]));
}

export function withRuns<T>(
  path: string,
  solver: Solver,
  fields: Fields,
  use: (reader: RunReader) => Promise<T>,
): Promise<T> {
  const [tables, flags] = splitOffTables(fields);
  const reading = { ...tables, progress: solver.progress.reading };
  return withFile(path, reading, async (file) => {
    const shapes = { listKeys: ['runs'], rowKeys: ['n', 'risk', 'errors', 'kl'], ragged: true };
    const table = await openTable(file, { ...reading, ...shapes });
    return use(new RunReader(table, solver.command.fields, flags, arithmetic));
  });
}

/** Adds the flag that could help, if any could. Only a column that is not used yet can give an input that is lacking. */
function advised(error: InputError, isLacking: boolean, { table, columns }: RunReader): InputError {
  if (error.code !== 'usage')
    return error.advising(words`To keep such rows without a result, pass ${flag('skipInvalid')}.`);
  return isLacking && table.header?.some((_, column) => !columns.includes(column))
    ? error.advising(words`A column of another name needs ${flag('column')}, as in risk=train/err.`)
    : error;
}

/** Hands each row to the batch, and returns the notes on the table. */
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
        const shape = reader.shapeOf(row);
        const fields = reader.fieldsOf(row.cells, shape);
        const data = solver.prepare(fields, shape);
        batch.add(fields, data instanceof Promise ? await data : data, row.cells, shape);
        valid++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const located = reader.locate(error);
        if (!skipInvalid) throw advised(located, error.isLacking, reader);
        firstFault ??= located;
        batch.addInvalid(located, row.cells);
      }
  if (valid === 0) throw firstFault?.within({}, 'No row is valid. The first: ');
  const text = `${table.name}: ${grouped(table.row - valid)} of ${counted(table.row, 'row')} could not be solved.`;
  return [...reader.finish(), ...(valid < table.row ? [{ id: 'invalid-rows', text }] : [])];
}
