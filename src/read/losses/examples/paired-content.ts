/** Checks that rows which were paired are about the same thing, by a harness's hash, a question or a label. */
import { crc32 } from 'node:zlib';
import { looseValue } from '../../../formats/cells.js';
import { withRoom } from '../../../numeric/sums.js';
import { flag, InputError, words } from '../../../problem/errors.js';
import { differingContentGuess } from '../../../problem/remarks/reading.js';
import { counted, nameKey, quote } from '../../../problem/words.js';
import type { Block } from '../../../statistics/block.js';
import type { ContentColumn, ExamplesPlan } from '../detect/plan.js';
import type { RemarkCollector } from '../remarks.js';
import type { RowBlock } from '../row-block.js';
import type { Selection } from '../selection.js';
import { hasId } from './ids/arrivals.js';
import { SeenExamples } from './ids/seen-examples.js';

/** The first file that had some kind of content, and a hash of that content for each example. */
interface Reference {
  file: string;
  task?: string;
  hashes: Uint32Array;
  known: SeenExamples;
}

/** One column of the current file, set against its reference. */
interface Comparison extends ContentColumn {
  reference: Reference;
  /** The examples whose further rows need no look. */
  done: SeenExamples;
  differing: number;
}

/** Labels that are equal as numbers, such as 1, 1.0 and True, have one hash. Only a short text can be a number. */
function hashOf(text: string): number {
  const number = text.length < 16 ? looseValue(text) : Number.NaN;
  return crc32(Number.isNaN(number) ? nameKey(text) : String(number));
}

export class PairedContent {
  private readonly references = new Map<string, Reference>();
  private file: Pick<Reference, 'file' | 'task'> = { file: '' };
  private comparisons: Comparison[] = [];
  private comparesEveryRow = false;

  /** Where rows are merged, the tries of an example may differ in content, so only the first of them is compared. */
  constructor(
    private readonly mergesRows: boolean,
    private readonly remarks: RemarkCollector,
  ) {}

  beginFile({ file, task, layout, roles }: ExamplesPlan): void {
    this.file = { file, task };
    // The rows of a long table are paired with each other too.
    this.comparesEveryRow = layout === 'long' && !this.mergesRows;
    this.comparisons = roles.content.map((content) => {
      const fresh = { file, task, hashes: new Uint32Array(0), known: new SeenExamples() };
      const reference = this.references.get(content.kind) ?? fresh;
      this.references.set(content.kind, reference);
      return { ...content, reference, done: new SeenExamples(), differing: 0 };
    });
  }

  /** `examples` has the number of each selected row's example, or of the first where they are in order. */
  follow(block: RowBlock, { rows, count }: Selection, examples: Block['examples']): void {
    for (const comparison of this.comparisons) {
      const { reference, done } = comparison;
      const texts = block.texts(comparison.column);
      for (let i = 0; i < count; i++) {
        const example = typeof examples === 'number' ? examples + i : examples[i];
        if (!hasId(texts, rows[i]) || done.has(example)) continue;
        const hash = hashOf(texts.text(rows[i]));
        if (!reference.known.has(example)) {
          reference.known.add(example);
          reference.hashes = withRoom(reference.hashes, example + 1);
          reference.hashes[example] = hash;
        }
        const differs = reference.hashes[example] !== hash;
        if (differs) comparison.differing++;
        if (differs || !this.comparesEveryRow) done.add(example);
      }
    }
  }

  endFile(): void {
    const { file, task } = this.file;
    const comparison = this.comparisons.find(({ differing }) => differing > 0);
    this.comparisons = [];
    if (!comparison) return;
    const { reference, title, differing } = comparison;
    if (task !== undefined && reference.task !== undefined && task !== reference.task) {
      const fault = `${reference.file} is a log of the task ${quote(reference.task)} and ${file} one of ${quote(task)}, and ${quote(title)} differs on ${counted(differing, 'example')}.`;
      const remedy = words`Compare models on one task. If these are the same examples after all, name the column that pairs them with ${flag('id')}.`;
      throw new InputError('mismatch', fault, { remedy });
    }
    this.remarks.guess(differingContentGuess({ file, otherFile: reference.file, column: title, examples: differing }));
  }
}
