/** `--best`: the run with the least certificate, once the choice among all runs is paid for. */
import { deserialize, serialize } from 'node:v8';
import { bestContender } from '../engine/certify.js';
import { type Cell, cellText } from '../formats/cells.js';
import { mismatch } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import { counted, grouped, quote } from '../problem/words.js';
import type { RunReader } from '../read/runs.js';
import type { CertifyingCommand } from './certifying.js';
import { type Batch, rowRecord, solveRuns } from './runs.js';
import type { Solver } from './solve.js';
import { Spool } from './spool.js';

type KeptRow = [cells: Cell[], shape: number, row: number];
const ROWS_IN_PIECE = 1024;
/** More than any table has. */
const MOST_ROWS = 1e12;

const paying = (fields: Fields, rows: number): Fields => ({ ...fields, union: (fields.union ?? 1) * rows });

/** The price depends on the number of rows and can reorder them, so those that could win are ranked after the last. */
export async function bestRun(reader: RunReader, solver: Solver, skipInvalid?: boolean) {
  const { table } = reader;
  const command = solver.command as CertifyingCommand;
  const spool = new Spool();
  const levels = new Set<string>();
  let pending: KeptRow[] = [];
  let invalid = 0;
  // A row cannot win if it is worse for free than another at the highest price.
  let [least, ceiling] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  const add: Batch['add'] = (fields, data, cells, shape) => {
    const { value, choice } = bestContender(command.problem(fields, data));
    const { delta, mcDelta } = choice.inputs;
    if (levels.size < 2) levels.add(mcDelta === undefined ? `${delta}` : `${delta} + ${mcDelta}`);
    if (value < least) [least, ceiling] = [value, Math.min(ceiling, command.headline(paying(fields, MOST_ROWS), data))];
    if (value > Math.max(least, ceiling) || pending.push([cells, shape, table.row]) < ROWS_IN_PIECE) return;
    spool.addPiece(serialize(pending));
    pending = [];
  };
  const notes = await solveRuns(reader, solver, { add, addInvalid: () => invalid++ }, skipInvalid);
  const [level, other] = levels;
  if (other)
    mismatch(
      `it needs one δ for all rows, and ${table.name} has ${level} and ${other}.`,
      'Give them the same.',
      'best',
    );
  spool.addPiece(serialize(pending));
  let best = { value: Number.POSITIVE_INFINITY, fields: {} as Fields, cells: [] as Cell[], row: 0 };
  for (const piece of spool.pieces())
    for (const [cells, shape, row] of deserialize(piece) as KeptRow[]) {
      const fields = paying(reader.fieldsOf(cells, shape), table.row);
      const data = solver.prepare(fields, shape);
      const value = command.headline(fields, data instanceof Promise ? await data : data);
      if (value < best.value) best = { value, fields, cells, row };
    }
  const text = `Row ${grouped(best.row)} (${quote(best.cells.map(cellText).join(', '))}) is the best of ${counted(table.row, 'run')}, and δ is divided among them all.`;
  return {
    fields: best.fields,
    invalid,
    notes: [{ id: 'best-run', text }, ...notes],
    row: rowRecord(table.header ?? [], best.cells),
  };
}
