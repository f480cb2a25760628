/** A leading column that is no id may still show that rows belong together, or are out of order. That earns a note. */
import type { Keys } from '../../formats/batch.js';
import { quote } from '../../problem/words.js';
import { firstOld, IdIndex, NO_ID } from './id-index.js';
import type { Entrants, Source } from './ids.js';
import type { Remarks } from './remarks.js';

export const noteRepeats = (remarks: Remarks, file: string, column: string, text: string) =>
  remarks.note(
    'repeated-values',
    `${file}: ${column} repeats (${quote(text)}), and each row counts as an example. If rows that share it belong together, pass --id and --repeats.`,
  );

export class LooseIds {
  /** Dropped at the first repeat. */
  private index: IdIndex | undefined;
  private firstTexts: Map<string, number> | undefined;

  constructor(private readonly remarks: Remarks) {}

  restart(): void {
    this.index = new IdIndex();
  }

  watch({ name, loose = '' }: Source, entrants: Entrants, ids: Keys): void {
    const old = this.index && firstOld(this.index, entrants, ids);
    if (!old || old.number === NO_ID) return;
    if (old.number >= 0) noteRepeats(this.remarks, name, loose, ids.text(entrants.rows[old.at]));
    this.index = undefined;
  }

  /** Call it with the first rows of each file that is paired by position. */
  compareOrder({ name, loose }: Source, { rows, count }: Entrants, ids: Keys): void {
    const texts = Array.from({ length: Math.min(count, 1000) }, (_, i) => (rows[i] < 0 ? '' : ids.text(rows[i])));
    this.firstTexts ??= new Map(texts.map((text, i) => [text, i]));
    const moved = texts.find((text, i) => text !== '' && (this.firstTexts?.get(text) ?? i) !== i);
    if (moved === undefined || new Set(texts).size < texts.length) return;
    const text = `${name}: ${loose} has ${quote(moved)} in another row than the first file has, yet rows were paired by position. To join the files by it, pass --id.`;
    this.remarks.note('other-order', text);
  }
}
