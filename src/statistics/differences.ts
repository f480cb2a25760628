/** Turns the losses of a baseline and a candidate into their difference on each example. */
import { withRoom } from '../numeric/sums.js';
import { usage } from '../problem/errors.js';
import type { Block, LossSink } from './block.js';

/** The numbers of the two hypotheses. */
export const [BASELINE, CANDIDATE] = [0, 1];

/** The differences that one block completes. Each has two ends, which differ where a loss is unknown. */
interface Completed {
  rows: number;
  most: Float64Array;
  least: Float64Array;
  slices: Uint32Array | undefined;
}

/** It needs aligned blocks. These may hold both models, or one at a time. */
export class Differences implements LossSink {
  /** On how many examples each model has the smaller loss. */
  readonly wins = [0, 0];
  /** By example: whether one model's loss waits for the other's, and that loss at its most and at its least. */
  private isWaiting = new Uint8Array(0);
  private waitingMost = new Float64Array(0);
  /** It is kept from the first unknown loss on. */
  private waitingLeast: Float64Array | undefined;

  /** `sink` gets the candidate's loss less the baseline's, as its hypothesis 0. */
  constructor(private readonly sink: LossSink) {}

  add(block: Block): void {
    const { rows, hypotheses, slices } = block;
    const completed: Completed = {
      rows: 0,
      most: new Float64Array(rows),
      least: new Float64Array(rows),
      slices: slices && new Uint32Array(rows),
    };
    if (hypotheses.length > 1) this.addBoth(block, completed);
    else this.addOne(block, completed);
    if (completed.rows === 0) return;
    const { most: values, ...rest } = completed;
    this.sink.add({ ...rest, hypotheses: [0], values, examples: 0 });
  }

  addMean(): void {
    usage('A difference needs the loss of both models on each example, and a summary has only their means.');
  }

  private addBoth({ rows, hypotheses, values, least = values, slices }: Block, completed: Completed): void {
    const width = hypotheses.length;
    const [baselineColumn, candidateColumn] = hypotheses[0] === BASELINE ? [0, 1] : [1, 0];
    for (let row = 0; row < rows; row++) {
      const baseline = row * width + baselineColumn;
      const candidate = row * width + candidateColumn;
      this.complete(completed, values[candidate] - least[baseline], least[candidate] - values[baseline], slices?.[row]);
    }
  }

  private addOne(block: Block, completed: Completed): void {
    const { rows, hypotheses, values, least = values, examples, slices } = block;
    const isCandidate = hypotheses[0] === CANDIDATE;
    if (block.least) this.waitingLeast ??= this.waitingMost.slice();
    for (let row = 0; row < rows; row++) {
      const example = typeof examples === 'number' ? examples + row : examples[row];
      if (!this.isWaiting[example]) {
        this.wait(example, values[row], least[row]);
        continue;
      }
      const otherMost = this.waitingMost[example];
      const otherLeast = (this.waitingLeast ?? this.waitingMost)[example];
      if (isCandidate) this.complete(completed, values[row] - otherLeast, least[row] - otherMost, slices?.[row]);
      else this.complete(completed, otherMost - least[row], otherLeast - values[row], slices?.[row]);
    }
  }

  private wait(example: number, most: number, least: number): void {
    if (example >= this.isWaiting.length) {
      this.isWaiting = withRoom(this.isWaiting, example + 1);
      this.waitingMost = withRoom(this.waitingMost, example + 1);
      this.waitingLeast &&= withRoom(this.waitingLeast, example + 1);
    }
    this.isWaiting[example] = 1;
    this.waitingMost[example] = most;
    if (this.waitingLeast) this.waitingLeast[example] = least;
  }

  private complete(completed: Completed, most: number, least: number, slice = 0): void {
    if (most !== 0) this.wins[most > 0 ? BASELINE : CANDIDATE]++;
    const row = completed.rows++;
    completed.most[row] = most;
    completed.least[row] = least;
    if (completed.slices) completed.slices[row] = slice;
  }
}
