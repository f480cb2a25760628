/** Fields to a result, by way of the files that they name. */
import { namesOf } from '../problem/fields/field.js';
import { CERTIFICATE, COMPLEXITY, DIVERGENCE, GOAL, LAMBDA, SAMPLE, SUBSAMPLE } from '../problem/fields/inputs.js';
import { FIELDS, type Fields } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { refuseGuesses } from '../problem/remarks/remark.js';
import { givenIn } from '../problem/vocabulary.js';
import type { BoundCommand, Command, Progress, Remember } from './command.js';
import { checkSavedWeights } from './fixed-weights.js';
import { checkRequest } from './request.js';

const NO_DATA: Data = {};

/** Their values do not change what is read, so a sweep over one of them reads the files once. */
const AFTER_READING: string[] = [
  ...namesOf(SAMPLE, GOAL, COMPLEXITY, DIVERGENCE, LAMBDA, CERTIFICATE, SUBSAMPLE).filter((name) => !FIELDS[name].path),
  'mcSamples',
  'mcDelta',
  'regularization',
  'logNormalizer',
];

function rememberingLast(): Remember {
  let last: { key: string; loaded: Promise<unknown> } | undefined;
  return <T>(key: string, load: () => Promise<T>) => {
    if (last?.key !== key) last = { key, loaded: load() };
    return last.loaded as Promise<T>;
  };
}

/** What a command must say for its files to be read. */
type ReadingCommand = Command & Partial<Pick<BoundCommand, 'statistics' | 'fits' | 'measures'>>;

/** Solves any number of problems of one command. */
export class Solver<Solved extends ReadingCommand = BoundCommand> {
  private readonly remember = rememberingLast();
  private readonly fileless = new Set<number>();

  /** `folder` is where to look for a file of labels. */
  constructor(
    readonly command: Solved,
    readonly progress: Progress = {},
    private readonly folder?: string,
  ) {}

  /**
   * Checks the fields, and reads their files. Fields of one `kind` have the same names: where none is a file, they are
   * checked once and nothing is awaited, which a million runs would feel.
   */
  prepare(fields: Fields, kind = Number.NaN): Data | Promise<Data> {
    if (kind >= 0 && this.fileless.has(kind)) return NO_DATA;
    checkRequest(this.command, fields);
    if (givenIn(fields).some((name) => FIELDS[name].path)) return this.readAndConfirm(fields);
    this.fileless.add(kind);
    return NO_DATA;
  }

  private async readAndConfirm(fields: Fields): Promise<Data> {
    const data = await this.read(fields);
    // What saved weights may be used for depends on the bound, which does not change what is read.
    const guesses = [...(data.guesses ?? []), ...checkSavedWeights(data, fields)];
    refuseGuesses(guesses, fields.noGuess);
    return { ...data, guesses };
  }

  private async read(fields: Fields): Promise<Data> {
    const { command, progress, remember, folder } = this;
    if (command.fits) return (await import('./probit-data.js')).probitData(fields, progress, remember);
    const statistics = command.statistics?.(fields) ?? [];
    const matters = (name: string) =>
      !AFTER_READING.includes(name) || (name === 'n' && (fields.losses ?? fields.draws));
    const key = [
      statistics.map(({ name }) => name),
      givenIn(fields).map((name) => [name, matters(name) && fields[name]]),
    ];
    return remember(JSON.stringify(key), async () => {
      const { loadData } = await import('../read/load.js');
      const difference = command.measures === 'difference';
      return loadData(fields, { statistics, takes: command.fields, difference, folder }, progress.reading);
    });
  }
}
