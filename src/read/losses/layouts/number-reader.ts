/** Reads cells that are losses or scores. Plain numbers in range are used where they lie, with no copy. */
import type { Batch } from '../../../formats/batch.js';
import type { Table } from '../../../formats/table.js';
import { broughtIntoRange, lossOfScore } from '../cell-range.js';
import { EMPTY_ROW } from '../examples/ids/arrivals.js';
import type { RowLosses } from '../row-block.js';
import type { Selection } from '../selection.js';
import { type CellReader, type CellRules, isMissingAt, numberAt } from './cell-reader.js';

/** The first index from `start` whose value is not in [low, high], or else `end`. */
function nextOutside(cells: Float64Array, start: number, end: number, low: number, high: number): number {
  let i = start;
  while (i < end && cells[i] >= low && cells[i] <= high) i++;
  return i;
}

function selectedCells({ values }: Batch, { rows, count }: Selection, width: number): Float64Array {
  if (count === 1 && rows[0] !== EMPTY_ROW) return values.subarray(rows[0] * width, (rows[0] + 1) * width);
  const cells = new Float64Array(count * width);
  for (let i = 0; i < count; i++)
    for (let column = 0; column < width; column++)
      cells[i * width + column] = rows[i] === EMPTY_ROW ? Number.NaN : values[rows[i] * width + column];
  return cells;
}

export class NumberReader implements CellReader {
  readonly textColumns = [];
  private readonly hasScores: boolean;
  private readonly hasLosses: boolean;

  /** `areScores` has an entry for each column. */
  constructor(
    private readonly table: Table,
    readonly numberColumns: number[],
    private readonly areScores: boolean[],
    private readonly rules: CellRules,
  ) {
    this.hasScores = areScores.includes(true);
    this.hasLosses = areScores.includes(false);
  }

  read(batch: Batch, selection: Selection): RowLosses {
    const { range, valueMap } = this.rules;
    const { low, high } = range;
    const width = this.numberColumns.length;
    const cells = selection.isWhole ? batch.values : selectedCells(batch, selection, width);
    const end = selection.count * width;
    if (valueMap?.changesNumbers) {
      for (let i = 0; i < end; i++) cells[i] = this.settled(batch, selection, i);
    } else {
      for (let i = nextOutside(cells, 0, end, low, high); i < end; i = nextOutside(cells, i + 1, end, low, high))
        cells[i] = this.settled(batch, selection, i);
    }
    if (this.hasScores) this.turnScoresIntoLosses(cells, end);
    return { values: cells };
  }

  lacksLosses(batch: Batch, row: number): boolean {
    const width = this.numberColumns.length;
    return this.numberColumns.every((_, i) => isMissingAt(batch, row * width + i, this.rules));
  }

  /** The value of a selected cell that needs a second look. */
  private settled(batch: Batch, selection: Selection, index: number): number {
    const { numberColumns, rules } = this;
    const width = numberColumns.length;
    const i = Math.floor(index / width);
    const column = index % width;
    if (selection.rows[i] === EMPTY_ROW) return Number.NaN;
    const value = numberAt(this.table, batch, selection.rows[i] * width + column, rules);
    if (!(value < rules.range.low || value > rules.range.high)) return value;
    const meaning = this.areScores[column] ? 'score' : 'loss';
    return broughtIntoRange(value, meaning, rules.range, () => selection.place(i, numberColumns[column]));
  }

  private turnScoresIntoLosses(cells: Float64Array, end: number): void {
    const { areScores, hasLosses } = this;
    const { range } = this.rules;
    const { maxLoss } = range;
    if (range.isFromScoreRange) for (let i = 0; i < end; i++) cells[i] = lossOfScore(cells[i], range);
    else for (let i = 0; i < end; i++) if (!hasLosses || areScores[i % areScores.length]) cells[i] = maxLoss - cells[i];
  }
}
