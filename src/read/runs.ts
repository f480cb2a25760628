/** A table of runs: one problem a row, with flags for the rest. */
import { type Cell, cellText, isMissing } from '../formats/cells.js';
import type { Row, Table } from '../formats/table.js';
import { faultAt, flag, InputError, usage, words } from '../problem/errors.js';
import { FIELDS, type FieldName, type Fields } from '../problem/fields.js';
import type { Arithmetic } from '../problem/readers.js';
import type { Remark } from '../problem/result.js';
import { dashed, givenIn, nameAmong, rivals, unanswered } from '../problem/vocabulary.js';
import { quote, suggest } from '../problem/words.js';
import { rawValues, splitPick } from './field-cells.js';
import { refuseTotals } from './names.js';

/** Only these are taken by name, every cost among them: an export's `delta`, `dropout` or `bits` usually means something else. */
const BY_NAME: FieldName[] = ['n', 'risk', 'errors', 'kl', 'klBits', 'klPerN', 'mcSamples', 'priorExamples', 'union'];

/** Where a row and a flag both give one of these, neither is dropped. */
const COSTS: Partial<Record<FieldName, (own: number, flagged: number) => number>> = {
  union: (own, flagged) => own * flagged,
  priorExamples: Math.max,
};

interface Binding {
  name: FieldName;
  title: string;
  /** −1 until a record brings the column. */
  column: number;
  isText?: boolean;
}

function bindPick(pick: string, names: FieldName[]): Binding {
  const [field, title] = splitPick(pick);
  const name = nameAmong(names, field);
  if (name && name !== 'column') return { name, title, column: -1, isText: !FIELDS[name].read.number };
  const fault = `${quote(pick)} must be a flag of the command, then = and a column, as in risk=train/err.`;
  throw new InputError('usage', fault + suggest(field, names.map(dashed)), { field: 'column' });
}

/** The columns that a kind of row fills, and the flags that give the rest. */
interface Shape {
  filled: { name: FieldName; column: number; read(cell: Cell): unknown }[];
  rest: Fields;
}

export class RunReader {
  readonly table: Table;
  private readonly byName: FieldName[];
  private readonly flags: Fields;
  private readonly arithmetic: Arithmetic;
  private readonly bindings: Binding[];
  private readonly picked: Binding[];
  private boundWidth = 0;
  private readonly shapes: Shape[] = [];
  private readonly shapeNumbers = new Map<number | string, number>();
  private first: Cell[] | undefined;
  private last: Cell[] = [];

  /** `names` are the fields of the command. */
  constructor(table: Table, names: FieldName[], { column = [], ...flags }: Fields, arithmetic: Arithmetic) {
    this.table = table;
    this.byName = BY_NAME.filter((name) => names.includes(name));
    this.flags = flags;
    this.arithmetic = arithmetic;
    if (table.countColumns() === 0 || !table.header)
      throw faultAt({ file: table.name }, 'format', 'runs need a header that names the columns, such as n,risk,kl.');
    this.picked = column.map((pick) => bindPick(pick, names));
    const twice = this.picked.find(({ name }, i) => this.picked.findIndex((other) => other.name === name) !== i);
    if (twice) usage(words`${flag('column')} gives ${dashed(twice.name)} twice.`, 'Give it once.');
    // Only records, which name their own columns, can bring a column late.
    if (!table.namesRows) for (const pick of this.picked) pick.column = table.column(pick.title, 'column');
    this.bindings = [...this.picked];
    this.bindNewColumns();
  }

  private bindNewColumns(row?: Row): void {
    const { table, picked } = this;
    const header = table.header ?? [];
    for (const pick of picked)
      if (pick.column < 0 && table.columnsNamed(pick.title).length > 0)
        pick.column = table.column(pick.title, 'column');
      else if (pick.column < 0 && table.showsPath(pick.title, row)) pick.column = table.addPath(pick.title, row);
    for (; this.boundWidth < header.length; this.boundWidth++) {
      const title = header[this.boundWidth];
      const name = nameAmong(this.byName, title);
      if (!name || picked.some((pick) => rivals(pick.name, name) || pick.column === this.boundWidth)) continue;
      const earlier = this.bindings.find((binding) => binding.name === name);
      if (earlier) {
        const fault = `both ${quote(earlier.title)} and ${quote(title)} could be ${dashed(name)}.`;
        throw faultAt({ file: table.name }, 'ambiguous', fault, words`Rename one, or pick one with ${flag('column')}.`);
      }
      this.bindings.push({ name, title, column: this.boundWidth });
    }
  }

  /** The columns that give inputs. */
  get columns(): number[] {
    return this.bindings.map(({ column }) => column);
  }

  private readerOf(name: FieldName, column: number): (cell: Cell) => unknown {
    const { arithmetic, flags } = this;
    const [{ read }, raw] = [FIELDS[name], rawValues(this.table, column, name)];
    const [pay, flagged] = [COSTS[name], flags[name as keyof Fields]];
    if (pay && typeof flagged === 'number') return (cell) => pay(read(raw(cell), arithmetic) as number, flagged);
    return (cell) => read(raw(cell), arithmetic);
  }

  /** An empty cell is a fault unless a flag or another column answers for it: it must not drop a cost. */
  private newShape(cells: Cell[]): Shape {
    const filled = this.bindings
      .filter(({ column }) => !isMissing(cells[column]))
      .map(({ name, column }) => ({ name, column, read: this.readerOf(name, column) }));
    const own = filled.map(({ name }) => name);
    const answers = [...own, ...givenIn(this.flags)];
    const gap = this.bindings.find(({ name }) => !answers.some((other) => rivals(name, other)));
    if (gap) {
      // If no record has brought the column, that is the fault.
      if (gap.column < 0) this.table.column(gap.title, 'column');
      const cell = cells[gap.column];
      const shown = cell === undefined || cell === '' ? '' : ` (${cell})`;
      throw this.table.error('value', gap.column, `the value is missing${shown}.`);
    }
    // With every key in place, copying it for a row is cheap.
    const blanks = Object.fromEntries(own.map((name) => [name, undefined]));
    return { filled, rest: { ...unanswered(this.flags, own), ...blanks } };
  }

  /**
   * A number that is the same for rows that make the same assumptions: they fill the same columns, with the same words,
   * and differ from the first row in the same numbers.
   */
  shapeOf(row: Row): number {
    const { table, bindings } = this;
    const { cells } = row;
    this.last = cells;
    if ((table.header?.length ?? 0) > this.boundWidth || this.picked.some(({ column }) => column < 0))
      this.bindNewColumns(row);
    if (row.fault) throw table.error('format', undefined, row.fault);
    this.first ??= cells;
    let [pattern, texts] = [1, ''];
    for (const { column, isText } of bindings) {
      const cell = cells[column];
      pattern = 3 * pattern + (isMissing(cell) ? 0 : cell === this.first[column] ? 1 : 2);
      if (isText && cell !== undefined) texts += `\0${cellText(cell)}`;
    }
    const key = texts ? pattern + texts : pattern;
    if (!this.shapeNumbers.has(key)) this.shapeNumbers.set(key, this.shapes.push(this.newShape(cells)) - 1);
    return this.shapeNumbers.get(key) as number;
  }

  fieldsOf(cells: Cell[], shape: number): Fields {
    const { filled, rest } = this.shapes[shape];
    const fields: Record<string, unknown> = { ...rest };
    for (const { name, column, read } of filled)
      try {
        const value = read(cells[column]);
        fields[name] = value === false ? undefined : value;
      } catch (error) {
        throw error instanceof InputError ? error.with({ place: this.table.at(column) }) : error;
      }
    return fields;
  }

  /** Gives an error the place of the current row, and of the column that stands for its field. */
  locate(error: InputError): InputError {
    const { table } = this;
    if (error.place?.file === table.name) return error;
    const about = !error.place && this.bindings.find(({ name }) => name === error.field);
    return about ? error.with({ place: table.at(about.column) }) : error.within({ place: table.at() });
  }

  /** Call it after the last row. */
  finish(): Remark[] {
    const { table, bindings, shapes } = this;
    refuseTotals(table, this.last[0]);
    const idle = givenIn(this.flags).find(
      (name) => !COSTS[name] && shapes.every(({ rest }) => rest[name] === undefined),
    );
    const shadow = idle && bindings.find(({ name }) => rivals(name, idle));
    if (idle && shadow)
      usage(
        words`${flag(idle)} has no effect: every row of ${table.name} has its own, in the column ${quote(shadow.title)}.`,
        'Leave the flag out, or rename the column.',
      );
    if (bindings.length === 0)
      usage(
        `${table.name} has no column ${this.byName.map(dashed).join(', ')}.`,
        words`Name yours, as in ${flag('column')} risk=train/err.`,
      );
    const mapping = bindings.map(({ name, title }) => `${dashed(name)} from ${quote(title)}`).join(', ');
    return [...table.notes, { id: 'columns', text: `${table.name}: ${mapping}. No other column is used.` }];
  }
}
