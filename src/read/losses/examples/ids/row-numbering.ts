/** Tells ids that name examples from ids that only number them, from 0 or from 1. */
import { type Arrivals, EMPTY_ROW, type IdTexts } from './arrivals.js';
import { NOT_WHOLE, wholeId } from './fingerprint.js';

const isFirstNumber = (id: number) => id === 0 || id === 1;

/** Follows whether a file's ids number its rows in order, before or after some rows were filtered out. */
export class RowNumbering {
  private hasBegun = false;
  /** The first id, for as long as each id is that plus the number of examples above it. */
  private firstByCount: number | undefined;
  /** The same, counting the rows that were filtered out too. */
  private firstByPosition: number | undefined;

  /** The id of the first row. It is undefined once the ids have turned out to be more than a numbering. */
  get firstId(): number | undefined {
    return this.firstByCount ?? this.firstByPosition;
  }

  follow(arrivals: Arrivals, ids: IdTexts, examplesBefore: number): void {
    for (let i = 0; i < arrivals.count; i++) {
      if (this.hasBegun && this.firstId === undefined) return;
      if (arrivals.rows[i] === EMPTY_ROW) continue;
      const id = wholeId(ids, arrivals.rows[i]);
      const byCount = id - examplesBefore - i;
      const byPosition = id - arrivals.position(i);
      if (!this.hasBegun) {
        this.hasBegun = true;
        if (isFirstNumber(byCount)) this.firstByCount = byCount;
        if (isFirstNumber(byPosition)) this.firstByPosition = byPosition;
      }
      if (this.firstByCount !== byCount) this.firstByCount = undefined;
      if (this.firstByPosition !== byPosition) this.firstByPosition = undefined;
    }
  }
}

/** The span of some ids, which may come in any order and may repeat. */
export class IdSpan {
  private lowest = Number.POSITIVE_INFINITY;
  private highest = 0;
  private areAllWhole = true;

  add(ids: IdTexts, row: number): void {
    if (!this.areAllWhole) return;
    const id = wholeId(ids, row);
    this.areAllWhole = id !== NOT_WHOLE;
    this.lowest = Math.min(this.lowest, id);
    this.highest = Math.max(this.highest, id);
  }

  /** Whether the ids do no more than number this many examples. */
  onlyNumbers(examples: number): boolean {
    return this.areAllWhole && isFirstNumber(this.lowest) && this.highest - this.lowest < examples;
  }
}
