/** Checks that rows which were paired across files are about the same thing, by a harness's hash or by a label. */
import { crc32 } from 'node:zlib';
import { looseValue } from '../../../formats/cells.js';
import type { Keys } from '../../../formats/keys.js';
import { withRoom } from '../../../numeric/sums.js';
import { flag, InputError, words } from '../../../problem/errors.js';
import { differingContentGuess } from '../../../problem/remarks/reading.js';
import { counted, foldName, nameKey, quote } from '../../../problem/words.js';
import type { RemarkCollector } from '../remarks.js';
import type { Selection } from '../selection.js';
import { hasId } from './ids/arrivals.js';
import { SeenExamples } from './ids/seen-examples.js';

/** A file, and the column that tells what its examples are about. */
export interface ContentSource {
  file: string;
  column: string;
  task?: string;
}

/** The first file that had a column of this name, and a hash of its content for each example. */
interface Reference extends ContentSource {
  hashes: Uint32Array;
  known: SeenExamples;
}

/** Labels that are equal as numbers, such as 1, 1.0 and True, have one hash. Only a short text can be a number. */
function hashOf(text: string): number {
  const number = text.length < 16 ? looseValue(text) : Number.NaN;
  return crc32(Number.isNaN(number) ? nameKey(text) : String(number));
}

export class PairedContent {
  private readonly references = new Map<string, Reference>();
  private source: ContentSource | undefined;
  private reference: Reference | undefined;
  /** The examples of the current file that were compared. Of an example's tries, only the first is. */
  private compared = new SeenExamples();
  private differing = 0;

  constructor(private readonly remarks: RemarkCollector) {}

  beginFile(source: ContentSource): void {
    const key = foldName(source.column);
    this.source = source;
    this.reference = this.references.get(key) ?? { ...source, hashes: new Uint32Array(0), known: new SeenExamples() };
    this.references.set(key, this.reference);
    this.compared = new SeenExamples();
    this.differing = 0;
  }

  /** `examples` has the number of each selected row's example, or of the first where they are in order. */
  follow({ rows, count }: Selection, texts: Keys, examples: number | Uint32Array): void {
    const reference = this.reference as Reference;
    for (let i = 0; i < count; i++) {
      const example = typeof examples === 'number' ? examples + i : examples[i];
      if (!hasId(texts, rows[i]) || this.compared.has(example)) continue;
      this.compared.add(example);
      const hash = hashOf(texts.text(rows[i]));
      if (reference.known.has(example)) {
        if (reference.hashes[example] !== hash) this.differing++;
        continue;
      }
      reference.known.add(example);
      reference.hashes = withRoom(reference.hashes, example + 1);
      reference.hashes[example] = hash;
    }
  }

  endFile(): void {
    const { source, reference, differing } = this;
    this.source = undefined;
    if (!source || !reference || differing === 0) return;
    const { file, column, task } = source;
    if (task !== undefined && reference.task !== undefined && task !== reference.task) {
      const fault = `${reference.file} is a log of the task ${quote(reference.task)} and ${file} one of ${quote(task)}, and ${quote(column)} differs on ${counted(differing, 'example')}.`;
      const remedy = words`Compare models on one task. If these are the same examples after all, name the column that pairs them with ${flag('id')}.`;
      throw new InputError('mismatch', fault, { remedy });
    }
    this.remarks.guess(differingContentGuess({ file, otherFile: reference.file, column, examples: differing }));
  }
}
