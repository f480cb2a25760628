/** A table of runs: each row is one problem, and the flags give what the row does not. */
import { type Cell, cellText, isMissing } from '../formats/cells.js';
import type { Row } from '../formats/row.js';
import type { Table } from '../formats/table.js';
import { faultAt, flag, InputError, usage, words } from '../problem/errors.js';
import { FIELDS, type FieldName, type Fields } from '../problem/fields.js';
import type { Arithmetic } from '../problem/readers.js';
import { type Guess, type Remark, refuseGuesses } from '../problem/remarks/remark.js';
import { usedColumnsNote } from '../problem/remarks/runs.js';
import { dashed, givenIn, impliedBy, rivals, unanswered } from '../problem/vocabulary.js';
import { quote } from '../problem/words.js';
import { rawValues } from './field-cells.js';
import { refuseTotals } from './names.js';
import { type Binding, RunColumns } from './run-columns.js';

/** Where both a row and a flag give one of these costs, the two are combined, so that neither is dropped. */
const COMBINED_COSTS: Partial<Record<FieldName, (inRow: number, inFlag: number) => number>> = {
  union: (inRow, inFlag) => inRow * inFlag,
  priorExamples: Math.max,
};

/** How to make the fields of every row of one kind. */
interface RowKind {
  fromCells: { field: FieldName; column: number; read(cell: Cell): unknown; impliesOthers: boolean }[];
  fromFlags: Fields;
}

/** What a cell can be, as a digit of the number that stands for a kind of row. */
const EMPTY = 0;
const AS_IN_FIRST_ROW = 1;
const DIFFERENT = 2;

const cellOf = (cells: Cell[], { column }: Binding) => (column === undefined ? undefined : cells[column]);

export class RunReader {
  private readonly flags: Fields;
  private readonly runColumns: RunColumns;
  private readonly kinds: RowKind[] = [];
  private readonly kindNumbers = new Map<number | string, number>();
  private firstRow: Cell[] | undefined;
  private lastRow: Cell[] = [];

  /** `commandFields` are the names of all the fields that the command has. */
  constructor(
    readonly table: Table,
    commandFields: FieldName[],
    { column: picks = [], ...flags }: Fields,
    private readonly arithmetic: Arithmetic,
  ) {
    if (table.countColumns() === 0 || !table.header)
      throw faultAt({ file: table.name }, 'format', 'runs need a header that names the columns, such as n,risk,kl.');
    this.flags = flags;
    this.runColumns = new RunColumns(table, commandFields, picks);
    refuseGuesses(this.guesses, flags.noGuess);
  }

  /** The columns that give inputs. */
  get columns(): number[] {
    return this.runColumns.bindings.flatMap(({ column }) => column ?? []);
  }

  /** What was guessed about the table. The list is complete after the last row. */
  get guesses(): Guess[] {
    return [...this.table.guesses, ...this.runColumns.unusedCosts(), ...this.runColumns.pooledMetrics()];
  }

  private cellReader(field: FieldName, column: number): (cell: Cell) => unknown {
    const { arithmetic } = this;
    const { read } = FIELDS[field];
    const rawValue = rawValues(this.table, column, field);
    const combine = COMBINED_COSTS[field];
    const inFlag = this.flags[field as keyof Fields];
    if (combine && typeof inFlag === 'number')
      return (cell) => combine(read(rawValue(cell), arithmetic) as number, inFlag);
    return (cell) => read(rawValue(cell), arithmetic);
  }

  private missingValue({ title, column }: Binding, cell: Cell): InputError {
    // Where no record has had the column, looking it up throws the better error.
    const known = column ?? this.table.column(title, 'column');
    const shown = cell === undefined || cell === '' ? '' : ` (${cell})`;
    return this.table.error('value', known, `the value is missing${shown}.`);
  }

  /** An empty cell is a fault unless a flag or another column answers for it, since it might drop a cost. */
  private newKind(cells: Cell[]): RowKind {
    const { bindings } = this.runColumns;
    const fromCells: RowKind['fromCells'] = [];
    for (const { field, column } of bindings)
      if (column !== undefined && !isMissing(cells[column])) {
        const impliesOthers = FIELDS[field].implies !== undefined;
        fromCells.push({ field, column, read: this.cellReader(field, column), impliesOthers });
      }
    const inCells = fromCells.map(({ field }) => field);
    const answered = [...inCells, ...givenIn(this.flags)];
    const unfilled = bindings.find(({ field }) => !answered.some((other) => rivals(field, other)));
    if (unfilled) throw this.missingValue(unfilled, cellOf(cells, unfilled));
    // An object that already has every key is cheap to copy and fill for each row.
    const placeholders = Object.fromEntries(inCells.map((field) => [field, undefined]));
    return { fromCells, fromFlags: { ...unanswered(this.flags, inCells), ...placeholders } };
  }

  /**
   * The number of the row's kind. Rows of one kind make the same assumptions: they fill the same columns, have the same
   * words in them, and differ from the first row in the same numbers.
   */
  kindOf(row: Row): number {
    const { cells } = row;
    this.lastRow = cells;
    this.runColumns.bindNewColumns(row);
    if (row.fault) throw this.table.error('format', undefined, row.fault);
    this.firstRow ??= cells;
    let digits = 1;
    let texts = '';
    for (const binding of this.runColumns.bindings) {
      const cell = cellOf(cells, binding);
      const ifFilled = cell === cellOf(this.firstRow, binding) ? AS_IN_FIRST_ROW : DIFFERENT;
      digits = 3 * digits + (isMissing(cell) ? EMPTY : ifFilled);
      if (binding.holdsText && cell !== undefined) texts += `\0${cellText(cell)}`;
    }
    const key = texts ? `${digits}${texts}` : digits;
    let kind = this.kindNumbers.get(key);
    if (kind === undefined) {
      kind = this.kinds.length;
      this.kinds.push(this.newKind(cells));
      this.kindNumbers.set(key, kind);
    }
    return kind;
  }

  fieldsOf(cells: Cell[], kind: number): Fields {
    const { fromCells, fromFlags } = this.kinds[kind];
    const fields: Record<string, unknown> = { ...fromFlags };
    for (const { field, column, read, impliesOthers } of fromCells)
      try {
        const value = read(cells[column]);
        fields[field] = value === false ? undefined : value;
        if (impliesOthers && value !== false)
          for (const [other, implied] of impliedBy(field, value)) fields[other] ??= implied;
      } catch (error) {
        throw error instanceof InputError ? error.with({ place: this.table.at(column) }) : error;
      }
    return fields;
  }

  /** Gives an error the place of the current row, and of the column that stands for its field. */
  locate(error: InputError): InputError {
    const { table } = this;
    if (error.place?.file === table.name) return error;
    const binding = error.place ? undefined : this.runColumns.bindings.find(({ field }) => field === error.field);
    return binding ? error.with({ place: table.at(binding.column) }) : error.within({ place: table.at() });
  }

  private refuseOverriddenFlag(): void {
    const isOverridden = (field: keyof Fields) =>
      !COMBINED_COSTS[field] && this.kinds.every(({ fromFlags }) => fromFlags[field] === undefined);
    const overridden = givenIn(this.flags).find(isOverridden);
    const winner = overridden && this.runColumns.bindings.find(({ field }) => rivals(field, overridden));
    if (overridden && winner)
      usage(
        words`${flag(overridden)} has no effect: every row of ${this.table.name} has its own, in the column ${quote(winner.title)}.`,
        'Leave the flag out, or rename the column.',
      );
  }

  /** Makes the checks that need the whole table, and gives the notes on it. Call it after the last row. */
  finish(): Remark[] {
    const { table } = this;
    const { bindings, usedByName } = this.runColumns;
    refuseTotals(table, this.lastRow[0]);
    this.refuseOverriddenFlag();
    if (bindings.length === 0)
      usage(
        `${table.name} has no column ${usedByName.map(dashed).join(', ')}.`,
        words`Name yours, as in ${flag('column')} risk=train/err.`,
      );
    refuseGuesses(this.guesses, this.flags.noGuess);
    return [...table.notes, usedColumnsNote(table.name, bindings)];
  }
}
