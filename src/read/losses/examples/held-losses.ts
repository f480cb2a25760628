/** Holds losses until every row of their example has come, and merges the rows of an example into one loss. */
import { withRoom } from '../../../numeric/sums.js';
import { faultAt, flag, InputError, type Place, words } from '../../../problem/errors.js';
import { type MergeRule, passRuleOf } from '../../../problem/fields/reading.js';
import { grouped } from '../../../problem/words.js';
import type { Block } from '../../../statistics/block.js';

const MOST_HELD = 2e8;
const VALUES_IN_BLOCK = 2 ** 15;

/** A block that lists the number of each row's example. */
export type ListedBlock = Block & { examples: Uint32Array };

/** What is held of one hypothesis, by example: the sum, the least or the largest of the losses so far. */
interface HeldColumn {
  /** With each unknown loss at its most. */
  most: Float64Array;
  /** With each unknown loss at its least. It is kept from the first unknown loss on. */
  least?: Float64Array;
  rows: Uint32Array;
}

type Combination = 'sum' | 'least' | 'largest';

function combined(combination: Combination, held: number, rowsBefore: number, loss: number): number {
  if (rowsBefore === 0) return loss;
  if (combination === 'sum') return held + loss;
  return combination === 'least' ? Math.min(held, loss) : Math.max(held, loss);
}

/** The chance that `picks` of the tries, picked at random, all lie among `some` of them: C(some, picks) / C(tries, picks). */
function chanceAllAmong(some: number, tries: number, picks: number): number {
  if (some < picks) return 0;
  let chance = 1;
  for (let picked = 0; picked < picks; picked++) chance *= (some - picked) / (tries - picked);
  return chance;
}

/** Gives the function that makes an example's loss from what is held of it, and from the number of its rows. */
function mergerOf(rule: MergeRule | undefined, maxLoss: number): (held: number, rows: number) => number {
  const pass = passRuleOf(rule);
  if (!pass) return (held, rows) => Math.min(maxLoss, rule === 'mean' ? held / rows : held);
  // These estimates are unbiased (Chen et al. 2021, for pass@K).
  return (sum, rows) => {
    const failures = Math.round(sum / maxLoss);
    if (pass.needsAll) return maxLoss * (1 - chanceAllAmong(rows - failures, rows, pass.tries));
    return maxLoss * chanceAllAmong(failures, rows, pass.tries);
  };
}

/** Whether the rule gives losses that are no 0-1 loss, even where all of them happen to be 0 or 1. */
export const givesGradedLosses = (rule: string | undefined) => rule === 'mean' || passRuleOf(rule) !== undefined;

export class HeldLosses {
  private readonly columns = new Map<number, HeldColumn>();
  private readonly combination: Combination;
  private examples = 0;

  /** With no rule, each example has one row, which only has to wait. */
  constructor(
    private readonly rule: MergeRule | undefined,
    private readonly maxLoss: number,
  ) {
    this.combination = rule === 'best' ? 'least' : rule === 'worst' ? 'largest' : 'sum';
  }

  add(block: ListedBlock, place: (row: number) => Place): void {
    const { rows, hypotheses, values, least, examples } = block;
    const { combination } = this;
    if (passRuleOf(this.rule)) this.refuseGraded(block, place);
    let examplesNeeded = 0;
    for (let row = 0; row < rows; row++) examplesNeeded = Math.max(examplesNeeded, examples[row] + 1);
    this.examples = Math.max(this.examples, examplesNeeded);
    for (let i = 0; i < hypotheses.length; i++) {
      const column = this.columnOf(hypotheses[i], examplesNeeded);
      if (least) column.least ??= column.most.slice();
      const { most: heldMost, least: heldLeast, rows: heldRows } = column;
      for (let row = 0, at = i; row < rows; row++, at += hypotheses.length) {
        const example = examples[row];
        const rowsBefore = heldRows[example]++;
        heldMost[example] = combined(combination, heldMost[example], rowsBefore, values[at]);
        if (heldLeast)
          heldLeast[example] = combined(combination, heldLeast[example], rowsBefore, (least ?? values)[at]);
      }
    }
  }

  /** For each hypothesis, in order: how many rows went into each example. */
  rowCounts(): { hypothesis: number; rows: Uint32Array }[] {
    return this.hypotheses().map((hypothesis) => ({
      hypothesis,
      rows: this.columnOf(hypothesis, this.examples).rows.subarray(0, this.examples),
    }));
  }

  /** Every hypothesis on every example, a block at a time. */
  *blocks(): Generator<ListedBlock> {
    const hypotheses = this.hypotheses();
    const columns = hypotheses.map((hypothesis) => this.columnOf(hypothesis, this.examples));
    const merge = mergerOf(this.rule, this.maxLoss);
    const width = columns.length;
    const capacity = Math.ceil(VALUES_IN_BLOCK / width);
    const values = new Float64Array(capacity * width);
    const least = columns.some((column) => column.least) ? new Float64Array(capacity * width) : undefined;
    const examples = new Uint32Array(capacity);
    for (let first = 0; first < this.examples; first += capacity) {
      const rows = Math.min(capacity, this.examples - first);
      for (let row = 0; row < rows; row++) {
        const example = first + row;
        examples[row] = example;
        for (let i = 0; i < width; i++) {
          const column = columns[i];
          const count = column.rows[example];
          if (count === 0) throw new Error('A hypothesis lacks an example that another has.');
          values[row * width + i] = merge(column.most[example], count);
          if (least) least[row * width + i] = merge((column.least ?? column.most)[example], count);
        }
      }
      yield { rows, hypotheses, values, least, examples };
    }
  }

  private hypotheses(): number[] {
    return [...this.columns.keys()].sort((a, b) => a - b);
  }

  private columnOf(hypothesis: number, examples: number): HeldColumn {
    const column = this.columns.get(hypothesis) ?? { most: new Float64Array(0), rows: new Uint32Array(0) };
    this.columns.set(hypothesis, column);
    if (this.columns.size * this.examples > MOST_HELD) {
      const fault = `More than ${grouped(MOST_HELD)} losses would have to be held in memory, which is the limit.`;
      throw new InputError('limit', fault, { remedy: 'Group the rows first, in a database.' });
    }
    column.most = withRoom(column.most, examples);
    column.least &&= withRoom(column.least, examples);
    column.rows = withRoom(column.rows, examples);
    return column;
  }

  private refuseGraded({ rows, hypotheses, values }: Block, place: (row: number) => Place): void {
    const { maxLoss, rule = '' } = this;
    for (let at = 0; at < rows * hypotheses.length; at++) {
      if (values[at] === 0 || values[at] === maxLoss) continue;
      const fault = words`${flag('repeats')} ${rule} needs 0-1 losses, where each try passes or fails, and this try has a loss of ${values[at]}.`;
      const remedy = words`For graded tries, pass ${flag('repeats')} mean, best or worst.`;
      throw faultAt(place(Math.floor(at / hypotheses.length)), 'value', fault, remedy);
    }
  }
}
