/** Which rows of a batch are examples, with their ids and slices. */

import { type Batch, Keys } from '../../formats/batch.js';
import { type Cell, cellText } from '../../formats/cells.js';
import type { Gap } from '../../formats/table.js';
import { faultAt, flag, type InputError, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { footerFault, isFooterName, mayEndFooter } from '../names.js';
import { meets } from './conditions.js';
import { hasId, ID_JOINT } from './ids.js';
import type { Named } from './named.js';
import { Selection } from './selection.js';
import { plainText } from './slices.js';
import { type Watch, watchConstant, watchRising } from './watches.js';

/** The columns that say something of a row. */
export interface Marks {
  ids: number[];
  /** Stands in for the ids where there are none. */
  loose?: number;
  /** Columns that would have been the id, had they varied in the first rows. */
  constant?: number[];
  /** Named like an id or a counter, which later rows may show them to be. */
  rising?: number[];
  /** Where a footer would have its name. */
  footers: number[];
  /** A row of bare separators is an example with every loss missing. */
  countsGaps?: boolean;
}

/** 0, 1, 2, … */
let allRows = new Int32Array(0);

/** A column in which "max" stands above ordinary rows holds words of that kind. */
function isWordy(sample: Cell[][], column: number): boolean {
  const names = sample.map((cells) => cellText(cells[column]));
  const first = names.findIndex(isFooterName);
  return first >= 0 && first < names.findLastIndex((name) => !isFooterName(name) && !mayEndFooter(name));
}

export class Rows {
  /** The rows so far, whether kept or not. */
  total = 0;
  private readonly footers: number[];
  private readonly keys: number[];
  private readonly watches: Watch[];
  private blankIsBare: boolean;
  private passedOver = 0;
  private footer: InputError | undefined;
  private last: Batch | undefined;

  constructor(
    private readonly named: Named,
    private readonly marks: Marks,
  ) {
    const { job, conditions, by, sample, looks } = named;
    const { ids, loose, constant = [], rising = [] } = marks;
    this.footers = marks.footers.filter((column) => ids.includes(column) || !isWordy(sample, column));
    this.watches = [
      ...constant.map((column) => watchConstant(column, job)),
      ...rising.map((column) => watchRising(column, looks.kinds[column] === 'counter')),
    ];
    const followed = [...this.watches, ...conditions].map(({ column }) => column);
    this.keys = [
      ...new Set([...ids, loose, ...followed, by, ...this.footers].filter((column) => column !== undefined)),
    ];
    this.blankIsBare = sample[0]?.length === 1;
  }

  /** The columns to ask for as keys, with these others. */
  keysWith(others: number[] = []): number[] {
    return [...new Set([...this.keys, ...others])];
  }

  private keysOf(batch: Batch, column: number): Keys {
    return batch.keys[this.keys.indexOf(column)];
  }

  /** `wanted` is one more condition. */
  select(batch: Batch, wanted?: (row: number) => boolean): Selection {
    const { ids, loose } = this.marks;
    const { by } = this.named;
    // In a file with a blank line after each row, none of them is a missing value.
    if (batch.before === 0 && batch.rows > 3 && batch.gaps.length >= batch.rows - 1) this.blankIsBare = false;
    const selection = this.keep(batch, batch.rows, batch.gaps, wanted);
    this.last = batch;
    this.findFooter(selection);
    for (const { column, follow } of this.watches) follow(selection, this.keysOf(batch, column));
    const single = ids[0] ?? loose;
    if (single !== undefined) selection.ids = ids.length > 1 ? this.compound(batch) : this.keysOf(batch, single);
    if (by !== undefined) selection.slices = this.slicesOf(selection, by);
    return selection;
  }

  /** The rows of bare separators below the last row, if they count. */
  finish(): Selection | undefined {
    if (this.footer) throw this.footer;
    const { last } = this;
    const { table, job, conditions, by } = this.named;
    const gaps = table.trailing.filter(({ bare }) => bare).map((gap) => ({ ...gap, row: 0 }));
    const selection = last && this.keep(last, 0, gaps);
    const advice = job.reading.missing
      ? 'Only a row of bare separators in a matrix counts for --missing.'
      : 'If such a row is an example with no losses, as pandas writes NaN, pass --missing worst.';
    job.remarks.noteGaps(table.name, this.passedOver, advice);
    for (const { column, value, negated, near } of conditions) {
      const text = `${table.name}: rows whose ${table.columnName(column)} is ${near ? quote(near) : 'empty'} were ${negated ? 'kept' : 'left out'}, since that is not ${quote(value)}.`;
      if (near !== undefined) job.remarks.note('near-match', text);
    }
    if (!selection?.count) return undefined;
    if (this.marks.ids.length > 0) selection.ids = new Keys(0);
    if (by !== undefined) this.slicesOf(selection, by);
    return selection;
  }

  private keep(
    batch: Batch,
    count: number,
    gaps: (Gap & { row: number })[],
    wanted?: (row: number) => boolean,
  ): Selection {
    const { table, conditions } = this.named;
    const gapsMeet = this.marks.countsGaps && gaps.length > 0 && conditions.every((condition) => meets(condition, ''));
    const kept = gaps.filter(({ bare }) => gapsMeet && (bare || this.blankIsBare));
    this.passedOver += gaps.length - kept.length;
    if (conditions.length === 0 && kept.length === 0 && !wanted) {
      if (allRows.length < count) allRows = new Int32Array(count).map((_, row) => row);
      this.total += count;
      return new Selection(table, batch, allRows.subarray(0, count), this.total - count);
    }
    const keys = conditions.map(({ column }) => this.keysOf(batch, column));
    const [rows, positions]: number[][] = [[], []];
    const take = (row: number) => rows.push(row) && positions.push(this.total);
    for (let row = 0, gap = 0; row <= count; row++) {
      for (; gap < kept.length && kept[gap].row === row; gap++, this.total++) take(-Math.max(1, kept[gap].line));
      if (row === count) break;
      if (wanted?.(row) !== false && conditions.every((condition, i) => meets(condition, keys[i].text(row)))) take(row);
      this.total++;
    }
    return new Selection(table, batch, rows, positions);
  }

  /** The last batch is refused at once, since a total may be out of range too. */
  private findFooter({ batch, rows, count }: Selection): void {
    const begun = this.footer;
    this.footer = undefined;
    for (const column of this.footers) {
      const keys = this.keysOf(batch, column);
      let row = batch.rows - 1;
      while (row > Math.max(0, batch.rows - 6) && mayEndFooter(keys.text(row))) row--;
      if (row === 0 && mayEndFooter(keys.text(0))) this.footer ??= begun;
      if (rows[count - batch.rows + row] === row && isFooterName(keys.text(row)))
        this.footer ??= faultAt(batch.place(row, column), 'ambiguous', ...footerFault(keys.text(row)));
    }
    if (this.footer && batch.rows < batch.capacity) throw this.footer;
  }

  private compound(batch: Batch): Keys {
    const parts = this.marks.ids.map((column) => this.keysOf(batch, column));
    const joined = new Keys(batch.rows);
    for (let row = 0; row < batch.rows; row++) {
      const texts = parts.map((keys) => plainText(keys.text(row)));
      joined.put(row, texts.some(Boolean) ? texts.join(ID_JOINT) : '');
    }
    return joined;
  }

  private slicesOf(selection: Selection, column: number): Uint32Array {
    const keys = this.keysOf(selection.batch, column);
    return new Uint32Array(selection.count).map((_, i) => {
      if (hasId(keys, selection.rows[i])) return this.named.job.slices.numberOf(keys.text(selection.rows[i]));
      const remedy = words`Fill it in: ${flag('by')} puts every example in a slice.`;
      throw faultAt(selection.place(i, column), 'value', 'the slice is missing.', remedy);
    });
  }
}
