/** Files of losses to blocks for a statistic, and what there is to say about them. docs/architecture.md is the guide. */
import { statSync } from 'node:fs';
import type { OpenOptions } from '../../formats/content.js';
import { withFile } from '../../formats/file.js';
import { logSumExp } from '../../numeric/sums.js';
import { flag, usage, words } from '../../problem/errors.js';
import type { Data, Masses } from '../../problem/problem.js';
import type { ReadingSummary } from '../../problem/reading-summary.js';
import { clippedLoss, filtered, unusedComplexity } from '../../problem/remarks/reading.js';
import type { Guess, Remark } from '../../problem/remarks/remark.js';
import type { LossSink } from '../../statistics/block.js';
import type { Origin } from '../../statistics/tally.js';
import { directionGuesses, type FileDescription, readingLine, summaryOf } from './describe.js';
import { Examples } from './examples/examples.js';
import { givesGradedLosses } from './examples/held-losses.js';
import type { Roster } from './examples/roster.js';
import { FileReader } from './file-reader.js';
import { RemarkCollector } from './remarks.js';
import type { Demands, ReadingFlags } from './request.js';

export interface Losses extends Origin, Pick<Data, 'prior' | 'posterior' | 'penalty'> {
  /** The names of the slices, by their numbers in the blocks. */
  slices?: string[];
  /** The files spoke of scores or of an accuracy. */
  accuracy: boolean;
  read: ReadingSummary;
  /** The same in one line. */
  reading: string;
  assumptions: Remark[];
  notes: Remark[];
  guesses: Guess[];
}

/** Typed complexities of a whole class may come to a mass just above 1. */
const LOG_MASS_SLACK = 1e-12;

const DISCARDING_SINK: LossSink = { add() {}, addMean() {} };

/** What identifies a file, by whichever path it is reached. */
function identityOf(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return ino === 0n ? path : `${dev}:${ino}`;
  } catch {
    // Opening the file will say what is wrong with it.
    return path;
  }
}

function refuseRepeatedFiles(paths: string[]): void {
  const seen = new Map<string, string>();
  for (const path of paths) {
    const identity = identityOf(path);
    const earlier = seen.get(identity);
    const alias = earlier === path ? '' : `, once as ${earlier}`;
    if (earlier) usage(`${path} is given twice${alias}, so its examples would count twice.`, 'Give it once.');
    seen.set(identity, path);
  }
}

export function canBeReadAgain(path: string): boolean {
  return path !== '-' && !path.startsWith('/dev/') && statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}

/** A summary's complexities as the logs of a prior, if they are those of one. */
function priorOfComplexities({ attributes, names }: Roster, remarks: RemarkCollector): Float64Array | undefined {
  const { complexity, prior } = attributes;
  if (complexity.length === 0 || prior.length > 0) return undefined;
  const logs = Float64Array.from(names, (_, hypothesis) => -complexity[hypothesis]);
  if (!logs.some(Number.isNaN) && logSumExp(logs) <= LOG_MASS_SLACK) return logs;
  remarks.note(unusedComplexity());
  return undefined;
}

/** What the columns of a summary say beside the risks. */
function attributesOf(
  roster: Roster,
  paths: string[],
  remarks: RemarkCollector,
): Pick<Data, 'prior' | 'posterior' | 'penalty'> {
  const masses = (role: string, logs?: Float64Array): Masses | undefined =>
    logs && { source: `${paths.join(', ')}, column of the ${role}`, logs };
  return {
    prior: masses('prior', roster.attribute('prior') ?? priorOfComplexities(roster, remarks)),
    posterior: masses('posterior', roster.attribute('posterior')),
    penalty: roster.attribute('penalty'),
  };
}

/** One trip through all the files. */
class ReadingRun {
  private readonly remarks = new RemarkCollector();
  private readonly examples: Examples;
  private readonly reader: FileReader;

  constructor(
    private readonly paths: string[],
    private readonly flags: ReadingFlags,
    private readonly demands: Demands,
    sink: LossSink,
    private readonly progress: OpenOptions['progress'],
    idsToKeep?: number[],
  ) {
    this.examples = new Examples(paths, flags, demands, sink, this.remarks, idsToKeep);
    this.reader = new FileReader(flags, demands, this.examples, this.remarks, progress);
  }

  /** After an error: the ids that it could name only by their place, if the files can be read again for their text. */
  get idsWorthRereading(): number[] {
    const opened = this.paths.slice(0, this.reader.filesOpened);
    return this.flags.label !== '-' && opened.every(canBeReadAgain) ? this.examples.numbers.idsWithoutText : [];
  }

  async run(): Promise<Losses> {
    const { flags, examples, remarks, reader } = this;
    const files = await this.readFiles();
    const hasSummary = files.some(({ layout }) => layout === 'summary');
    examples.finish(hasSummary);
    if (flags.where?.length) remarks.assume(filtered(flags.where.map(({ text }) => text)));
    if (flags.clip) remarks.assume(clippedLoss(flags.maxLoss ?? 1, hasSummary));
    const { roster, numbers, pipeline, sliceNames } = examples;
    const counts = {
      hypotheses: roster.names.length,
      examples: numbers.count,
      idTitle: numbers.idTitle,
      merged: pipeline.merged,
    };
    return {
      names: roster.names,
      slices: flags.by === undefined ? undefined : sliceNames.names,
      classes: reader.classNumbers?.names,
      graded: givesGradedLosses(flags.repeats),
      scores: files.some(({ hasScores, layout }) => hasScores && layout !== 'summary'),
      accuracy: files.some(({ hasScores }) => hasScores),
      ...attributesOf(roster, this.paths, remarks),
      read: summaryOf(files, counts, flags),
      reading: readingLine(files, counts, flags),
      assumptions: remarks.assumptions,
      notes: remarks.notes,
      guesses: [...directionGuesses(files), ...remarks.guesses],
    };
  }

  private async readFiles(): Promise<FileDescription[]> {
    const { reader, progress } = this;
    const files: FileDescription[] = [];
    let usesKey = this.demands.keyIsShared;
    for (const path of this.paths) {
      const description = await withFile(path, { progress }, (file) => {
        usesKey ||= file.holds === 'tensors';
        return reader.read(file);
      });
      if (description) files.push(description);
    }
    if (this.flags.key && !usesKey) usage(words`${flag('key')} has no effect: no file holds tensors.`, 'Leave it out.');
    reader.labelFile?.finish();
    return files;
  }
}

export async function readLosses(
  paths: string[],
  flags: ReadingFlags,
  demands: Demands,
  sink: LossSink,
  progress?: OpenOptions['progress'],
): Promise<Losses> {
  if (demands.models && flags.lossFunction === 'top-1')
    usage('With top-1, a file holds one model.', 'Give each model a file.');
  refuseRepeatedFiles(paths);
  const reading = new ReadingRun(paths, flags, demands, sink, progress);
  try {
    return await reading.run();
  } catch (error) {
    // Only the first ids keep their text. If the error is about a later one, a second run throws it with that text.
    const ids = reading.idsWorthRereading;
    if (ids.length > 0) await new ReadingRun(paths, flags, demands, DISCARDING_SINK, progress, ids).run();
    throw error;
  }
}
