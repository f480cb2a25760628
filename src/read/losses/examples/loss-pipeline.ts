/** The last steps before a statistic: missing losses are filled in, and the rows of an example are merged. */
import { flag, InputError, type Place, words } from '../../../problem/errors.js';
import { type MergeRule, mergeRuleOf, passRuleOf } from '../../../problem/fields/reading.js';
import * as remark from '../../../problem/remarks/reading.js';
import { counted, grouped, quote } from '../../../problem/words.js';
import type { Block, LossSink } from '../../../statistics/block.js';
import type { RemarkCollector } from '../remarks.js';
import { acceptsMissing, type Demands, type ReadingFlags } from '../request.js';
import type { ExampleNumbers } from './example-numbers.js';
import { ExampleSlices } from './example-slices.js';
import { HeldLosses } from './held-losses.js';

/** How the rows were merged into examples. */
export interface MergedRows {
  /** The number of rows behind the examples of the first hypothesis. */
  rows: number;
  /** The fewest and the most rows that an id had. */
  tries: [fewest: number, most: number];
}

/** What the pipeline's messages call things. The lists grow as files are read. */
export interface PipelineNames {
  hypotheses: readonly string[];
  slices: readonly string[];
  examples: Pick<ExampleNumbers, 'describe' | 'idTitle'>;
}

type RowCounts = ReturnType<HeldLosses['rowCounts']>;

function listed(examples: Block['examples'], rows: number): Uint32Array {
  return typeof examples === 'number' ? new Uint32Array(rows).map((_, row) => examples + row) : examples;
}

export class LossPipeline {
  merged: MergedRows | undefined;
  private readonly rule: MergeRule | undefined;
  private readonly maxLoss: number;
  private held: HeldLosses | undefined;
  private exampleSlices: ExampleSlices | undefined;
  private missingLosses = 0;

  constructor(
    private readonly flags: ReadingFlags,
    private readonly demands: Pick<Demands, 'aligned' | 'compared'>,
    private readonly names: PipelineNames,
    private readonly sink: LossSink,
    private readonly remarks: RemarkCollector,
  ) {
    this.rule = mergeRuleOf(flags.repeats);
    this.maxLoss = flags.maxLoss ?? 1;
  }

  /** In the block, a missing loss is NaN. `place` gives the place of one of its rows, for an error. */
  add(block: Block, place: (row: number) => Place): void {
    if (block.rows === 0) return;
    if (acceptsMissing(this.flags)) this.fillMissing(block);
    const isSliced = this.flags.by !== undefined;
    if (isSliced && (this.rule || this.demands.aligned)) this.settleSlices(block, place);
    // Of files that are joined, only a later one may have the slices.
    const awaitsSlices = isSliced && this.demands.aligned && !block.slices;
    const mustWait = this.rule !== undefined || this.held !== undefined || awaitsSlices;
    if (!mustWait) {
      this.sink.add(block);
      return;
    }
    this.held ??= new HeldLosses(this.rule, this.maxLoss);
    this.held.add({ ...block, examples: listed(block.examples, block.rows) }, place);
  }

  /** Passes on what was held. Call it once no later file can add to these examples. */
  flush(): void {
    const { held, exampleSlices, rule } = this;
    if (!held) return;
    this.held = undefined;
    this.exampleSlices = undefined;
    if (rule) this.checkRepeats(rule, held.rowCounts());
    for (const block of held.blocks())
      this.sink.add({ ...block, slices: exampleSlices?.slicesOf(block.examples, block.rows) });
  }

  finish(): void {
    this.flush();
    const { missingLosses, maxLoss, merged, remarks } = this;
    if (merged && merged.tries[0] < merged.tries[1]) remarks.note(remark.unequalRepeats(...merged.tries));
    if (missingLosses > 0) remarks.note(remark.missingValues(missingLosses, maxLoss, this.demands.compared === true));
  }

  private fillMissing(block: Block): void {
    const { values, labels } = block;
    const count = block.rows * block.hypotheses.length;
    for (let i = 0; i < count; i++) {
      if (!Number.isNaN(values[i])) continue;
      if (this.flags.outOfBag) {
        block.absent ??= new Uint8Array(count);
        block.absent[i] = 1;
      } else {
        block.least ??= values.slice(0, count);
        block.least[i] = 0;
        this.missingLosses++;
        if (labels) {
          labels.missing ??= new Uint8Array(count);
          labels.missing[i] = 1;
        }
      }
      values[i] = this.maxLoss;
    }
  }

  /** Checks the block's slices against those that its examples had before, or takes them from there. */
  private settleSlices(block: Block, place: (row: number) => Place): void {
    this.exampleSlices ??= new ExampleSlices(this.names.slices);
    const examples = listed(block.examples, block.rows);
    if (block.slices) this.exampleSlices.record(examples, block.slices, block.rows, place);
    else block.slices = this.exampleSlices.slicesOf(examples, block.rows);
  }

  private checkRepeats(rule: MergeRule, counts: RowCounts): void {
    const { idTitle = 'id' } = this.names.examples;
    const firstCounts = counts[0].rows;
    const rows = firstCounts.reduce((sum, count) => sum + count, 0);
    if (this.demands.compared && (rule === 'best' || rule === 'worst')) this.refuseUnequalTries(rule, counts);
    if (rows > 1 && firstCounts.length === 1) {
      const remedy = words`Name the column of ids with ${flag('id')}.`;
      throw new InputError('ambiguous', `All ${grouped(rows)} rows have the same ${idTitle}, so it is no id.`, {
        remedy,
      });
    }
    let [fewest, most] = this.merged?.tries ?? [rows, 0];
    for (const column of counts)
      for (let example = 0; example < column.rows.length; example++) {
        fewest = Math.min(fewest, column.rows[example]);
        most = Math.max(most, column.rows[example]);
      }
    if (fewest < (passRuleOf(rule)?.tries ?? 0)) throw this.tooFewTries(rule, fewest, counts);
    if (!this.merged) this.remarks.assume(remark.perId(idTitle, rows, firstCounts.length, rule));
    this.merged = { rows: this.merged?.rows ?? rows, tries: [fewest, most] };
  }

  private refuseUnequalTries(rule: MergeRule, [first, ...others]: RowCounts): void {
    const { hypotheses, examples } = this.names;
    for (const other of others) {
      const example = first.rows.findIndex((count, i) => count !== other.rows[i]);
      if (example === -1) continue;
      const fault = `${quote(hypotheses[first.hypothesis])} has ${counted(first.rows[example], 'row')} of ${examples.describe(example)}, and ${quote(hypotheses[other.hypothesis])} has ${grouped(other.rows[example])}.`;
      const remedy = words`The ${rule} of more tries is not comparable. Give both equally many, or pass ${flag('repeats')} mean.`;
      throw new InputError('mismatch', fault, { remedy });
    }
  }

  private tooFewTries(rule: MergeRule, fewest: number, counts: RowCounts): InputError {
    const { hypotheses, examples } = this.names;
    const column = counts.find(({ rows }) => rows.includes(fewest)) ?? counts[0];
    const whose = hypotheses.length > 1 ? ` for ${quote(hypotheses[column.hypothesis])}` : '';
    const fault = `${rule} needs ${passRuleOf(rule)?.tries} tries of every id, and ${examples.describe(column.rows.indexOf(fewest))} has ${grouped(fewest)}${whose}.`;
    const remedy = `Run more tries, or ask for at most ${grouped(fewest)}: leaving the id out could bias the result.`;
    return new InputError('mismatch', fault, { field: 'repeats', remedy });
  }
}
