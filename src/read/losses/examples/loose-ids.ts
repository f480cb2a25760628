/** A leading column that is no id may still show that rows belong together, or that two files differ in their order. */
import type { Keys } from '../../../formats/keys.js';
import * as remark from '../../../problem/remarks/reading.js';
import type { RemarkCollector } from '../remarks.js';
import type { Selection } from '../selection.js';
import { EMPTY_ROW } from './ids/arrivals.js';
import { IdIndex } from './ids/id-index.js';

/** The order of two files is compared on so many of their first rows. */
const ROWS_COMPARED = 1000;

export class LooseIds {
  /** It is dropped at the first repeat, after which there is nothing more to learn. */
  private index: IdIndex | undefined;
  /** The row of each of the first file's first texts. */
  private firstRows: Map<string, number> | undefined;

  /** `pairsByPosition` says that the rows of several files are paired, for which their order matters. */
  constructor(
    private readonly pairsByPosition: boolean,
    private readonly remarks: RemarkCollector,
  ) {}

  /** Starts to watch for repeats, forgetting the texts so far. */
  restart(): void {
    this.index = new IdIndex();
  }

  follow(file: string, column: string, selection: Selection, texts: Keys, areFirstRows: boolean): void {
    if (this.pairsByPosition && areFirstRows) this.compareOrder(file, column, selection, texts);
    const repeat = this.index?.addAndFindRepeat(selection, texts);
    if (repeat) {
      const text = texts.text(selection.rows[repeat.arrival]);
      this.remarks.note(remark.repeatedValues(file, column, text));
      this.remarks.guess(remark.repeatedValuesGuess(file, column, text));
    }
    if (repeat || this.index?.isFull) this.index = undefined;
  }

  private compareOrder(file: string, column: string, { rows, count }: Selection, keys: Keys): void {
    const textAt = (i: number) => (rows[i] === EMPTY_ROW ? '' : keys.text(rows[i]));
    const texts = Array.from({ length: Math.min(count, ROWS_COMPARED) }, (_, i) => textAt(i));
    this.firstRows ??= new Map(texts.map((text, i) => [text, i]));
    const moved = texts.find((text, i) => text !== '' && (this.firstRows?.get(text) ?? i) !== i);
    if (moved === undefined || new Set(texts).size < texts.length) return;
    this.remarks.note(remark.otherOrder(file, column, moved));
    this.remarks.guess(remark.otherOrderGuess(file, column, moved));
  }
}
