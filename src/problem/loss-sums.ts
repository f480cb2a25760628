/** Per-hypothesis sums of losses, in memory that does not grow with the examples (unless a vote is wanted). */
import { padComplement } from '../numeric/outward.js';
import { ErrorBits } from './error-bits.js';
import type { Hypotheses } from './problem.js';

/** Plain sums run over this many losses at most; they are then added with compensation. */
const RUN = 128;

// The slots of one hypothesis. A compensated sum takes two.
const COUNT = 0;
const TOTAL = 1;
const SQUARES = 3;
const EXCESS = 5;
const SLOTS = 7;

export class LossSums {
  readonly names: string[] = [];
  private slots = new Float64Array(SLOTS * 64);
  private zeroOne = true;
  private perExample = true;
  private readonly maxLoss: number;
  private readonly bits: ErrorBits | undefined;

  constructor(maxLoss: number, keepErrors: boolean) {
    this.maxLoss = maxLoss;
    this.bits = keepErrors ? new ErrorBits() : undefined;
  }

  /** Lists a hypothesis, and returns its number. */
  open(name: string): number {
    if ((this.names.length + 1) * SLOTS > this.slots.length) {
      const larger = new Float64Array(2 * this.slots.length);
      larger.set(this.slots);
      this.slots = larger;
    }
    return this.names.push(name) - 1;
  }

  count(hypothesis: number): number {
    return this.slots[hypothesis * SLOTS + COUNT];
  }

  /**
   * Adds `count` losses in [0, M] that lie `stride` apart. They belong to the hypothesis's next examples, unless
   * `example` says where they start.
   */
  add(hypothesis: number, losses: Float64Array, start: number, stride: number, count: number, example?: number): void {
    this.bits?.add(hypothesis, example ?? this.count(hypothesis), losses, start, stride, count);
    for (let done = 0; done < count; done += RUN)
      this.addRun(hypothesis * SLOTS, losses, start + done * stride, stride, Math.min(RUN, count - done));
  }

  /** Adds the total loss on `count` examples whose single losses are unknown. */
  addTotal(hypothesis: number, total: number, count: number, zeroOne: boolean): void {
    this.perExample = false;
    this.zeroOne &&= zeroOne;
    this.slots[hypothesis * SLOTS + COUNT] += count;
    this.accumulate(hypothesis * SLOTS + TOTAL, total);
  }

  private addRun(at: number, losses: Float64Array, start: number, stride: number, count: number): void {
    const { slots, maxLoss } = this;
    const end = start + count * stride;
    let total = 0;
    for (let i = start; i < end; i += stride) total += losses[i];
    // Squares about the run's own mean: Σℓ² − (Σℓ)²/n would cancel just where the variance is small.
    const mean = total / count;
    const half = maxLoss / 2;
    let squares = 0;
    let excess = 0;
    let between = 0;
    for (let i = start; i < end; i += stride) {
      const loss = losses[i];
      squares += (loss - mean) * (loss - mean);
      excess += Math.abs(loss - half) + (loss - half);
      between += loss * (maxLoss - loss);
    }
    if (between > 0) this.zeroOne = false;
    const before = slots[at + COUNT];
    if (before > 0) squares += ((mean - this.sum(at + TOTAL) / before) ** 2 * before * count) / (before + count);
    slots[at + COUNT] = before + count;
    this.accumulate(at + TOTAL, total);
    this.accumulate(at + SQUARES, squares);
    this.accumulate(at + EXCESS, excess / 2);
  }

  private accumulate(at: number, term: number): void {
    const high = this.slots[at];
    const next = high + term;
    this.slots[at + 1] += high >= term ? high - next + term : term - next + high;
    this.slots[at] = next;
  }

  private sum(at: number): number {
    return this.slots[at] + this.slots[at + 1];
  }

  /** `complemented` says that the losses were computed as M − score. */
  finish(complemented = false): Hypotheses {
    const { names, maxLoss, zeroOne } = this;
    const each = (value: (hypothesis: number) => number) => new Float64Array(names.length).map((_, h) => value(h));
    const n = each((h) => this.count(h));
    const total = (h: number, slot: number) => this.sum(h * SLOTS + slot);
    const mean = (h: number) => total(h, TOTAL) / n[h];
    const risk = each((h) => Math.min(maxLoss, complemented && !zeroOne ? padComplement(mean(h), maxLoss) : mean(h)));
    const hypotheses: Hypotheses = { names, n, risk };
    if (zeroOne) hypotheses.errors = each((h) => Math.round(total(h, TOTAL) / maxLoss));
    if (!this.perExample) return hypotheses;
    hypotheses.spread = {
      variance: each((h) => total(h, SQUARES) / Math.max(1, n[h] - 1)),
      meanSquare: each((h) => total(h, SQUARES) / n[h] + risk[h] ** 2),
      excess: each((h) => total(h, EXCESS) / n[h]),
    };
    if (zeroOne) hypotheses.jointErrors = this.bits?.jointShares(n[0]);
    return hypotheses;
  }
}
