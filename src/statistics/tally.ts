/** Takes blocks of losses, and keeps each hypothesis's mean and the statistics that are wanted. */
import { padComplement } from '../numeric/outward.js';
import { Sums, withRoom } from '../numeric/sums.js';
import type { Hypotheses } from '../problem/problem.js';
import type { Block, LossSink } from './block.js';
import { type Gatherer, type Range, RUN, type Run, type Statistic } from './statistic.js';

/** What only the reader knows of the losses. */
export interface Origin {
  names: string[];
  /** They may lie between the ends of their range, even if none does. */
  graded?: boolean;
  /** They were computed as M − score. */
  scores?: boolean;
  /** The name of each class, by its number in the blocks' labels. */
  classes?: string[];
}

export class Tally implements LossSink {
  private readonly range: Range;
  private readonly statistics: readonly Statistic[];
  private readonly gatherers: Gatherer<unknown>[];
  private readonly totals = new Sums();
  private counts = new Float64Array(0);
  /** A mean that was given, and is all there is, stays as it was typed. 0 for all others. */
  private given = new Float64Array(0);
  private zeroOne = true;
  private readonly run: Run;

  constructor(range: Range, statistics: readonly Statistic[]) {
    this.range = range;
    this.statistics = statistics;
    this.gatherers = statistics.map((statistic) => statistic.gather(range));
    const values = this.counts;
    this.run = {
      hypothesis: 0,
      values,
      start: 0,
      stride: 1,
      count: 0,
      total: 0.5,
      errors: 0,
      firstRow: 0,
      examples: undefined,
    };
  }

  add(block: Block): void {
    const { rows, hypotheses, values, absent, examples } = block;
    for (const gatherer of this.gatherers) gatherer.addBlock?.(block);
    for (let column = 0; column < hypotheses.length; column++)
      if (absent) this.addPresent(block, absent, column);
      else this.addColumn(hypotheses[column], values, column, hypotheses.length, rows, examples);
  }

  addMean(hypothesis: number, mean: number, n: number, zeroOne: boolean): void {
    this.zeroOne &&= zeroOne;
    this.count(hypothesis, n, mean * n);
    this.given = withRoom(this.given, hypothesis + 1);
    this.given[hypothesis] = this.counts[hypothesis] === n ? mean : 0;
  }

  private count(hypothesis: number, n: number, total: number): void {
    if (hypothesis >= this.counts.length) this.counts = withRoom(this.counts, hypothesis + 1);
    this.counts[hypothesis] += n;
    this.totals.add(hypothesis, total);
  }

  private addPresent({ rows, hypotheses, values, examples }: Block, absent: Uint8Array, column: number): void {
    const [losses, numbers] = [new Float64Array(rows), new Uint32Array(rows)];
    let count = 0;
    for (let row = 0, at = column; row < rows; row++, at += hypotheses.length) {
      numbers[count] = typeof examples === 'number' ? examples + row : examples[row];
      if (!absent[at]) losses[count++] = values[at];
      else for (const gatherer of this.gatherers) gatherer.skip?.(hypotheses[column], numbers[count]);
    }
    this.addColumn(hypotheses[column], losses, 0, 1, count, numbers);
  }

  private addColumn(
    hypothesis: number,
    values: Float64Array,
    first: number,
    stride: number,
    rows: number,
    examples: Block['examples'],
  ): void {
    const { run, gatherers } = this;
    const { low, high } = this.range;
    run.hypothesis = hypothesis;
    run.values = values;
    run.stride = stride;
    run.examples = typeof examples === 'number' ? undefined : examples;
    for (let row = 0; row < rows; row += RUN) {
      const count = Math.min(RUN, rows - row);
      const start = first + row * stride;
      let total = 0;
      let between = 0;
      for (let i = start, end = start + count * stride; i < end; i += stride) {
        total += values[i];
        between += (values[i] - low) * (high - values[i]);
      }
      if (between > 0) this.zeroOne = false;
      run.start = start;
      run.count = count;
      run.total = total;
      run.errors = between > 0 ? undefined : Math.round((total - count * low) / (high - low));
      run.firstRow = typeof examples === 'number' ? examples + row : row;
      for (const gatherer of gatherers) gatherer.add?.(run);
      this.count(hypothesis, count, total);
    }
  }

  finish({ names, graded, scores }: Origin): Hypotheses {
    const { low, high } = this.range;
    const { totals, given } = this;
    const zeroOne = this.zeroOne && !graded && low === 0;
    const n = withRoom(this.counts, names.length).slice(0, names.length);
    const risk = n.map((count, h) => {
      const mean = given[h] || totals.value(h) / count;
      return Math.min(high, scores && !zeroOne ? padComplement(mean, high) : mean);
    });
    const errors = zeroOne ? n.map((_, h) => Math.round(totals.value(h) / high)) : undefined;
    const perExample = given.length === 0;
    const gathered = this.gatherers.flatMap((gatherer, i) => {
      const statistic = perExample && gatherer.finish(n, zeroOne);
      return statistic ? [{ ...statistic, name: this.statistics[i].name }] : [];
    });
    return { names, n, risk, errors, perExample, statistics: gathered };
  }
}
