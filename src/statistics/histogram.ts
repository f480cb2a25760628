/** How often each loss occurred: exactly while few are distinct, and from then on by the cells of a grid. */

import { InputError } from '../problem/errors.js';
import { finite, whole } from '../problem/readers.js';
import type { Inputs } from '../problem/result.js';
import { SAVE_AGAIN } from '../problem/saved.js';
import { CellCounts, LAST_CELL, outerEdge } from './grid.js';
import { NEEDS_EXAMPLE_LOSSES, type Range, type Run, type Statistic } from './statistic.js';

/** Distinct losses, or cells of the grid, in ascending order. */
export type Histogram = NonNullable<Inputs['histogram']>;

const MOST_DISTINCT = 1000;

/** The losses, mapped to [0, 1]. On the grid, each is the most (side 1) or the least (side −1) that its cell holds. */
export function lossesIn(kept: Histogram, { low, high }: Range, side: 1 | -1): number[] {
  if ('values' in kept) return kept.values.map((value) => (value - low) / (high - low));
  const bottom = low / high;
  return kept.cells.map((cell) => (outerEdge(cell * side < 0 ? cell + side : cell) - bottom) / (1 - bottom));
}

class Counter {
  private readonly distinct = new Map<number, { count: number }>();
  private grid: CellCounts | undefined;

  addRun(run: Run, { low, high }: Range): void {
    const { values, start, stride, count, errors } = run;
    const end = start + count * stride;
    if (errors !== undefined) {
      if (errors > 0) this.add(high, errors, high);
      if (errors < count) this.add(low, count - errors, high);
    } else if (this.grid) this.grid.addRun(run, high);
    else for (let i = start; i < end; i += stride) this.add(values[i], 1, high);
  }

  private add(loss: number, count: number, largest: number): void {
    const { distinct, grid } = this;
    const seen = distinct.get(loss);
    if (seen) seen.count += count;
    else if (grid) grid.add(loss / largest, count);
    else if (distinct.set(loss, { count }).size > MOST_DISTINCT) {
      this.grid = new CellCounts();
      for (const [value, earlier] of distinct) this.grid.add(value / largest, earlier.count);
      distinct.clear();
    }
  }

  listed(): Histogram {
    if (this.grid) return this.grid.listed();
    const entries = [...this.distinct].sort(([one], [other]) => one - other);
    return { values: entries.map(([value]) => value), counts: entries.map(([, { count }]) => count) };
  }
}

const COUNT = whole(1);
const CELL = whole(-LAST_CELL, LAST_CELL);

function read(raw: unknown): Histogram {
  const { values, cells, counts } = Object(raw);
  const keys = cells ?? values;
  const paired = Array.isArray(keys) && Array.isArray(counts) && keys.length === counts.length;
  if (paired && Object.keys(raw as object).length === 2) {
    const tallies = counts.map((count) => COUNT(count));
    return cells
      ? { cells: keys.map((cell) => CELL(cell)), counts: tallies }
      : { values: keys.map((value) => finite(value)), counts: tallies };
  }
  throw new InputError('value', 'this is no histogram: a list of values or of cells, and a whole count for each.', {
    remedy: SAVE_AGAIN,
  });
}

export const histogram: Statistic<Histogram> = {
  name: 'histogram',
  lacking: NEEDS_EXAMPLE_LOSSES,
  read,
  // A cell is two losses, one for each end of an interval, so `lossesIn` does the mapping.
  inUnits: (kept) => kept,
  resized: (kept, factor) => ({ ...kept, counts: kept.counts.map((count) => count * factor) }),
  gather(range) {
    const counters: Counter[] = [];
    return {
      add(run) {
        counters[run.hypothesis] ??= new Counter();
        counters[run.hypothesis].addRun(run, range);
      },
      finish: () => ({ of: (h) => (counters[h] ?? new Counter()).listed() }),
    };
  },
};
