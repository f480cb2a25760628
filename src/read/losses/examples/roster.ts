/** The hypotheses of one or several files: side by side, or as shards of the same hypotheses. */
import { basename } from 'node:path';
import { checkLimit, LIMITS } from '../../../formats/limits.js';
import { faultAt, flag, InputError, type Place, words } from '../../../problem/errors.js';
import { grouped, nameKey, quote, suggest } from '../../../problem/words.js';
import type { Attribute } from '../row-block.js';

const SAME_HYPOTHESES = 'Shards must hold the same hypotheses.';

/** Each name that is unique, and in place of the others their longer names. */
function uniqueOrLonger(names: string[], longerNames: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, i) => (counts.get(name) === 1 ? name : longerNames[i]));
}

/** Each file's name without its folder and its ending. Files of one name keep their folders, and then their endings. */
function stemsOf(paths: string[]): string[] {
  const withoutEndings = paths.map((path) => path.replace(/\.gz$/i, '').replace(/\.\w+$/, ''));
  const withoutFolders = withoutEndings.map((path) => basename(path));
  return uniqueOrLonger(uniqueOrLonger(withoutFolders, withoutEndings), paths);
}

export class Roster {
  readonly names: string[] = [];
  readonly attributes: Record<Attribute, number[]> = { prior: [], posterior: [], penalty: [], complexity: [] };
  /** There are several files, which hold different hypotheses. */
  readonly sideBySide: boolean;
  private readonly stems: string[];
  private readonly oneModelPerFile: boolean;
  private readonly numbers = new Map<string, number>();
  /** For each hypothesis, the index of the last file that held it. */
  private readonly lastFile: number[] = [];
  private fileIndex = 0;
  private hypothesesInFile = 0;
  private firstFileWithRows: string | undefined;
  /** For each of the files side by side: its first hypothesis, and its number of examples, which a summary lacks. */
  private readonly sizes: { hypothesis: number; examples?: number }[] = [];

  constructor(
    private readonly paths: string[],
    private readonly shards: boolean,
    oneModelPerFile: boolean,
  ) {
    this.sideBySide = paths.length > 1 && !shards;
    this.oneModelPerFile = this.sideBySide && oneModelPerFile;
    this.stems = stemsOf(paths);
  }

  /** The short name of the current file. */
  get stem(): string {
    return this.stems[this.fileIndex];
  }

  /** Names for the columns of a matrix. Beside other files, a lone column is named after its file. */
  namesOfColumns(count: number, titles?: string[]): string[] {
    checkLimit('hypotheses', count, this.paths[this.fileIndex]);
    if (this.sideBySide && count === 1) return [this.stem];
    return titles ?? Array.from({ length: count }, (_, i) => this.nameOfUnnamed(i + 1));
  }

  /** `position` counts from 1 within the file. */
  nameOfUnnamed(position = this.hypothesesInFile + 1): string {
    return this.sideBySide ? `${this.stem}/h${position}` : `h${position}`;
  }

  /** Gives the number of a hypothesis that the current file holds. `place` is called only for an error. */
  enrol(title: string, place: () => Place): number {
    if (this.oneModelPerFile && this.hypothesesInFile > 0) {
      const remedy = words`Pick it with ${flag('column')}, or with ${flag('baseline')} and ${flag('candidate')}.`;
      throw faultAt(place(), 'ambiguous', `each file must hold one model, and ${quote(title)} is a second.`, remedy);
    }
    const name = this.oneModelPerFile ? this.stem : title;
    const key = nameKey(name);
    let hypothesis = this.numbers.get(key);
    if (hypothesis === undefined) {
      if (this.shards && this.firstFileWithRows) {
        const fault = `${quote(name)} is not in ${this.firstFileWithRows}.${suggest(name, this.names)}`;
        throw faultAt(place(), 'mismatch', fault, SAME_HYPOTHESES);
      }
      hypothesis = this.names.length;
      if (hypothesis >= LIMITS.hypotheses.most) checkLimit('hypotheses', hypothesis + 1, place());
      this.names.push(name);
      this.numbers.set(key, hypothesis);
    } else if (this.lastFile[hypothesis] === this.fileIndex) {
      throw faultAt(place(), 'format', `the name ${quote(name)} is repeated.`, 'Give each hypothesis its own.');
    } else if (!this.shards) {
      const remedy = words`If the files are more examples of the same hypotheses, pass ${flag('shards')}.`;
      throw faultAt(place(), 'mismatch', `${quote(name)} is in ${this.fileOf(hypothesis)} too.`, remedy);
    }
    this.lastFile[hypothesis] = this.fileIndex;
    this.hypothesesInFile++;
    return hypothesis;
  }

  /** Gives false, and changes nothing, if an earlier shard gave the attribute another value. */
  setAttribute(hypothesis: number, attribute: Attribute, value: number): boolean {
    const values = this.attributes[attribute];
    if (values[hypothesis] !== undefined && values[hypothesis] !== value && attribute !== 'complexity') return false;
    values[hypothesis] = value;
    return true;
  }

  endFile(examples?: number): void {
    const { hypothesesInFile, names } = this;
    const path = this.paths[this.fileIndex];
    if (this.shards && hypothesesInFile > 0 && hypothesesInFile < names.length) {
      const absent = names[this.lastFile.findIndex((file) => file !== this.fileIndex)];
      const fault = `${path} lacks ${quote(absent)}, which ${this.firstFileWithRows} has.`;
      throw new InputError('mismatch', fault, { remedy: SAME_HYPOTHESES });
    }
    if (this.sideBySide) this.sizes.push({ hypothesis: names.length - hypothesesInFile, examples });
    if (hypothesesInFile > 0) this.firstFileWithRows ??= path;
    this.hypothesesInFile = 0;
    this.fileIndex++;
  }

  /** Only where there is a summary may the hypotheses have been measured on different examples. */
  refuseUnequalSizes(): void {
    const { sizes, names } = this;
    if (sizes.some(({ examples }) => !examples)) return;
    const unequal = sizes.find(({ examples }) => examples !== sizes[0].examples);
    if (!unequal) return;
    const [first, other] = [sizes[0], unequal].map(
      ({ hypothesis, examples = 0 }) =>
        `${quote(names[hypothesis])} in ${this.fileOf(hypothesis)} has ${grouped(examples)}`,
    );
    const remedy = this.oneModelPerFile
      ? 'Score both on the same examples.'
      : words`For more examples of the same hypotheses, pass ${flag('shards')}.`;
    const fault = `Hypotheses side by side need the same examples, but ${first} and ${other}.`;
    throw new InputError('mismatch', fault, { remedy });
  }

  /** The attribute of every hypothesis, or undefined if none has it. */
  attribute(attribute: Attribute): Float64Array | undefined {
    const values = this.attributes[attribute];
    if (values.length === 0) return undefined;
    const lacking = this.names.findIndex((_, hypothesis) => values[hypothesis] === undefined);
    if (lacking === -1) return Float64Array.from(values);
    const fault = `${this.fileOf(lacking)} has no ${attribute} column, and another of the files has.`;
    throw new InputError('mismatch', fault, { remedy: 'Give it in all or in none.' });
  }

  private fileOf(hypothesis: number): string {
    return this.paths[this.lastFile[hypothesis]];
  }
}
