/** `--best`: the run with the least certificate, once the choice among all runs is paid for. */
import { deserialize, serialize } from 'node:v8';
import { bestContender } from '../engine/certify.js';
import { type Cell, cellText } from '../formats/cells.js';
import { mismatch } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { bestRunNote } from '../problem/remarks/runs.js';
import type { RunReader } from '../read/runs.js';
import type { CertifyingCommand } from './certifying.js';
import { type Batch, rowRecord, solveRuns } from './runs.js';
import type { Solver } from './solve.js';
import { Spool } from './spool.js';

type KeptRow = [cells: Cell[], kind: number, rowNumber: number];

const ROWS_IN_PIECE = 1024;

/** More rows than any table has. */
const MOST_ROWS = 1e12;

const payingForChoice = (fields: Fields, rows: number): Fields => ({ ...fields, union: (fields.union ?? 1) * rows });

/**
 * Keeps the rows that could be the best. The price of the choice depends on the number of rows, and can change their
 * order, so they can be ranked only after the last.
 */
class Shortlist implements Batch {
  invalid = 0;
  /** The first two different values of δ, in words. */
  readonly deltas = new Set<string>();
  private readonly spool = new Spool();
  private pending: KeptRow[] = [];
  private leastUnpaid = Number.POSITIVE_INFINITY;
  /** Some row stays below this at any price, so a row that is above it before paying cannot win. */
  private ceiling = Number.POSITIVE_INFINITY;

  constructor(
    private readonly command: CertifyingCommand,
    private readonly table: { row: number },
  ) {}

  add(fields: Fields, data: Data, cells: Cell[], kind: number): void {
    const { command } = this;
    const { value: unpaid, choice } = bestContender(command.problem(fields, data));
    const { delta, mcDelta } = choice.inputs;
    if (this.deltas.size < 2) this.deltas.add(mcDelta === undefined ? `${delta}` : `${delta} + ${mcDelta}`);
    if (unpaid < this.leastUnpaid) {
      this.leastUnpaid = unpaid;
      this.ceiling = Math.min(this.ceiling, command.headline(payingForChoice(fields, MOST_ROWS), data));
    }
    if (unpaid > Math.max(this.leastUnpaid, this.ceiling)) return;
    this.pending.push([cells, kind, this.table.row]);
    if (this.pending.length === ROWS_IN_PIECE) this.spoolPending();
  }

  addInvalid(): void {
    this.invalid++;
  }

  private spoolPending(): void {
    this.spool.addPiece(serialize(this.pending));
    this.pending = [];
  }

  *rows(): Generator<KeptRow> {
    this.spoolPending();
    for (const piece of this.spool.pieces()) yield* deserialize(piece) as KeptRow[];
  }
}

/** The fields of the best run, with the choice paid for, and what there is to say about its table. */
export async function bestRun(reader: RunReader, solver: Solver, skipInvalid?: boolean) {
  const { table } = reader;
  const command = solver.command as CertifyingCommand;
  const shortlist = new Shortlist(command, table);
  const notes = await solveRuns(reader, solver, shortlist, skipInvalid);
  const runs = table.row;
  const [delta, otherDelta] = shortlist.deltas;
  if (otherDelta) {
    const fault = `it needs one δ for all rows, and ${table.name} has ${delta} and ${otherDelta}.`;
    mismatch(fault, 'Give them the same.', 'best');
  }
  let best = { value: Number.POSITIVE_INFINITY, fields: {} as Fields, cells: [] as Cell[], rowNumber: 0 };
  for (const [cells, kind, rowNumber] of shortlist.rows()) {
    const fields = payingForChoice(reader.fieldsOf(cells, kind), runs);
    const data = solver.prepare(fields, kind);
    const value = command.headline(fields, data instanceof Promise ? await data : data);
    if (value < best.value) best = { value, fields, cells, rowNumber };
  }
  return {
    fields: best.fields,
    invalid: shortlist.invalid,
    notes: [bestRunNote(best.rowNumber, best.cells.map(cellText), runs), ...notes],
    guesses: reader.guesses,
    row: rowRecord(table.header ?? [], best.cells),
  };
}
