/** The hypotheses of one or several files: side by side, or as shards of the same hypotheses. */
import { basename } from 'node:path';
import { checkLimit, LIMITS } from '../../formats/limits.js';
import { faultAt, flag, InputError, type Place, words } from '../../problem/errors.js';
import { grouped, nameKey, quote, suggest } from '../../problem/words.js';
import type { Job } from './job.js';

/** What a summary can say of each hypothesis beside its risk. The prior and the posterior are in logs. */
export type Attribute = 'prior' | 'posterior' | 'penalty' | 'complexity';

const SAME_HYPOTHESES = 'Shards must hold the same hypotheses.';

/** Each file's name without its ending. Files of one name keep their folders, and then their endings. */
function stemsOf(paths: string[]): string[] {
  const bare = paths.map((path) => path.replace(/\.gz$/i, '').replace(/\.\w+$/, ''));
  const orElse = (names: string[], longer: string[]) => {
    const counts = new Map<string, number>();
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    return names.map((name, i) => (counts.get(name) === 1 ? name : longer[i]));
  };
  const short = bare.map((path) => basename(path));
  return orElse(orElse(short, bare), paths);
}

export class Roster {
  readonly names: string[] = [];
  readonly attributes: Record<Attribute, number[]> = { prior: [], posterior: [], penalty: [], complexity: [] };
  /** The number of the current file. */
  file = 0;
  private readonly stems: string[];
  /** Each file is one hypothesis, whatever it calls it. */
  private readonly oneEach: boolean;
  private readonly numbers = new Map<string, number>();
  /** For each hypothesis, the last file that held it. */
  private readonly lastFile: number[] = [];
  private held = 0;
  /** The first file that had rows. */
  private first: string | undefined;
  /** Of files side by side, the first hypothesis and the number of examples, which a summary lacks. */
  private readonly sizes: { hypothesis: number; size?: number }[] = [];

  constructor(private readonly job: Job) {
    this.stems = job.beside ? stemsOf(job.paths) : [];
    this.oneEach = job.beside && job.purpose.paired === 'difference';
  }

  /** Names for the columns of a matrix. Beside other files, a lone or unnamed column is named after its own. */
  nameColumns(count: number, header?: string[]): string[] {
    checkLimit('hypotheses', count, this.job.paths[this.file]);
    if (this.job.beside && count === 1) return [this.stems[this.file]];
    return header ?? Array.from({ length: count }, (_, i) => this.nameColumn(i + 1));
  }

  nameColumn(position: number): string {
    return `${this.job.beside ? `${this.stems[this.file]}/` : ''}h${position}`;
  }

  /** The number of a hypothesis that the current file holds. `place` is called only on an error. */
  claim(title: string, place: () => Place): number {
    if (this.oneEach && this.held > 0) {
      const remedy = words`Pick it with ${flag('column')}, or with ${flag('baseline')} and ${flag('candidate')}.`;
      throw faultAt(place(), 'ambiguous', `each file must hold one model, and ${quote(title)} is a second.`, remedy);
    }
    const name = this.oneEach ? this.stems[this.file] : title;
    const key = nameKey(name);
    let hypothesis = this.numbers.get(key);
    if (hypothesis === undefined) {
      if (this.job.reading.shards && this.first) {
        const fault = `${quote(name)} is not in ${this.first}.${suggest(name, this.names)}`;
        throw faultAt(place(), 'mismatch', fault, SAME_HYPOTHESES);
      }
      if (this.numbers.size >= LIMITS.hypotheses.most) checkLimit('hypotheses', this.numbers.size + 1, place());
      hypothesis = this.names.push(name) - 1;
      this.numbers.set(key, hypothesis);
    } else if (this.lastFile[hypothesis] === this.file) {
      throw faultAt(place(), 'format', `the name ${quote(name)} is repeated.`, 'Give each hypothesis its own.');
    } else if (!this.job.reading.shards) {
      const remedy = words`If the files are more examples of the same hypotheses, pass ${flag('shards')}.`;
      throw faultAt(place(), 'mismatch', `${quote(name)} is in ${this.fileOf(hypothesis)} too.`, remedy);
    }
    this.lastFile[hypothesis] = this.file;
    this.held++;
    return hypothesis;
  }

  endFile(size?: number): void {
    const path = this.job.paths[this.file];
    if (this.job.reading.shards && this.held > 0 && this.held < this.names.length) {
      const absent = this.names[this.lastFile.findIndex((file) => file !== this.file)];
      const fault = `${path} lacks ${quote(absent)}, which ${this.first} has.`;
      throw new InputError('mismatch', fault, { remedy: SAME_HYPOTHESES });
    }
    if (this.job.beside) this.sizes.push({ hypothesis: this.names.length - this.held, size });
    if (this.held > 0) this.first ??= path;
    this.held = 0;
    this.file++;
  }

  private fileOf(hypothesis: number): string {
    return this.job.paths[this.lastFile[hypothesis]];
  }

  /** Only where there is a summary may the hypotheses have been measured on different examples. */
  checkSizes(): void {
    const { sizes, names } = this;
    const other = sizes.every(({ size }) => size) && sizes.find(({ size }) => size !== sizes[0].size);
    if (!other) return;
    const [one, two] = [sizes[0], other].map(
      ({ hypothesis, size = 0 }) => `${quote(names[hypothesis])} in ${this.fileOf(hypothesis)} has ${grouped(size)}`,
    );
    const shards = words`For more examples of the same hypotheses, pass ${flag('shards')}.`;
    throw new InputError('mismatch', `Hypotheses side by side need the same examples, but ${one} and ${two}.`, {
      remedy: this.oneEach ? 'Score both on the same examples.' : shards,
    });
  }

  /** An attribute is of use only if every hypothesis has it. */
  attribute(attribute: Attribute): Float64Array | undefined {
    const values = this.attributes[attribute];
    if (values.length === 0) return undefined;
    const lacking = this.names.findIndex((_, hypothesis) => values[hypothesis] === undefined);
    if (lacking < 0) return Float64Array.from(values);
    const fault = `${this.fileOf(lacking)} has no ${attribute} column, and another of the files has.`;
    throw new InputError('mismatch', fault, { remedy: 'Give it in all or in none.' });
  }
}
