/** Where there is no id, a leading column may still show that rows belong together, or that two files do not match. */
import type { Keys } from '../../../formats/keys.js';
import * as remark from '../../../problem/remarks/reading.js';
import type { SpareColumn } from '../detect/plan.js';
import type { RemarkCollector } from '../remarks.js';
import type { Selection } from '../selection.js';
import { EMPTY_ROW } from './ids/arrivals.js';
import { IdIndex } from './ids/id-index.js';

/** Two files are compared on so many of their first rows. */
const ROWS_COMPARED = 1000;

/** A name such as `p17` or `a.png`. A model's own answer, which may well differ between files, is seldom one. */
const LIKE_A_NAME = /^\S{1,64}$/;

export class LooseIds {
  /** It is dropped at the first repeat, after which there is nothing more to learn. */
  private index: IdIndex | undefined;
  /** The first file's column, and the row of each of its first texts. */
  private first: { flagValue: string; rows: Map<string, number> } | undefined;

  /** `pairsByPosition` says that the rows of several files are paired, for which their order matters. */
  constructor(
    private readonly pairsByPosition: boolean,
    private readonly remarks: RemarkCollector,
  ) {}

  /** Starts to watch for repeats, forgetting the texts so far. */
  restart(): void {
    this.index = new IdIndex();
  }

  follow(file: string, column: SpareColumn, selection: Selection, texts: Keys, areFirstRows: boolean): void {
    if (this.pairsByPosition && areFirstRows) this.compareWithFirstFile(file, column, selection, texts);
    const repeat = this.index?.addAndFindRepeat(selection, texts);
    if (repeat) {
      const text = texts.text(selection.rows[repeat.arrival]);
      this.remarks.note(remark.repeatedValues(file, column.title, text));
      this.remarks.guess(remark.repeatedValuesGuess(file, column, text));
    }
    if (repeat || this.index?.isFull) this.index = undefined;
  }

  private compareWithFirstFile(file: string, column: SpareColumn, { rows, count }: Selection, keys: Keys): void {
    const textAt = (i: number) => (rows[i] === EMPTY_ROW ? '' : keys.text(rows[i]));
    const texts = Array.from({ length: Math.min(count, ROWS_COMPARED) }, (_, i) => textAt(i));
    this.first ??= { flagValue: column.flagValue, rows: new Map(texts.map((text, i) => [text, i])) };
    const { first } = this;
    if (texts.length === 0 || new Set(texts).size < texts.length) return;
    const moved = texts.find((text, i) => text !== '' && (first.rows.get(text) ?? i) !== i);
    if (moved !== undefined) {
      this.remarks.note(remark.otherOrder(file, column.title, moved));
      this.remarks.guess(remark.otherOrderGuess(file, column, moved));
    }
    const areOtherNames = texts.every((text) => LIKE_A_NAME.test(text) && !first.rows.has(text));
    if (areOtherNames && column.flagValue === first.flagValue) this.remarks.guess(remark.otherNamesGuess(file, column));
  }
}
