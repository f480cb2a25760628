/** Files of losses to blocks, and what there is to say about them. */
import { statSync } from 'node:fs';
import { type OpenOptions, withFile } from '../../formats/file.js';
import { logSumExp } from '../../numeric/sums.js';
import { flag, InputError, usage, words } from '../../problem/errors.js';
import type { Data } from '../../problem/problem.js';
import type { Remark } from '../../problem/result.js';
import { counted, grouped, quote, someOf } from '../../problem/words.js';
import type { LossSink } from '../../statistics/block.js';
import { type Found, Job, type Purpose, type Reading } from './job.js';
import { readFile } from './layout.js';

export interface Losses extends Pick<Data, 'prior' | 'posterior' | 'penalty'> {
  names: string[];
  /** By their numbers in the blocks. */
  slices?: string[];
  /** They are means over repeats, and so no 0-1 loss whatever their values. */
  graded: boolean;
  /** Some were computed as M − score. */
  scores: boolean;
  /** The files spoke of scores or of accuracy. */
  accuracy: boolean;
  /** One line that would make a misreading obvious. */
  reading: string;
  assumptions: Remark[];
  notes: Remark[];
}

/** Typed complexities of a whole class may come to a mass just above 1. */
const MASS_ROUNDING = 1e-12;

function refuseRepeats(paths: string[]): void {
  const seen = new Map<string, string>();
  for (const path of paths) {
    let identity = path;
    try {
      const { dev, ino } = statSync(path, { bigint: true });
      if (ino !== 0n) identity = `${dev}:${ino}`;
    } catch {
      // Opening the file will say what is wrong with it.
    }
    const earlier = seen.get(identity);
    const also = earlier === path ? '' : `, once as ${earlier}`;
    if (earlier) usage(`${path} is given twice${also}, so its examples would count twice.`, 'Give it once.');
    seen.set(identity, path);
  }
}

function checkPurpose(reading: Reading, { paired, outOfBag, pick }: Purpose): void {
  const { repeats } = reading;
  const idle = outOfBag && (['missing', 'repeats'] as const).find((field) => reading[field]);
  if (idle)
    usage(
      words`${flag(idle)} cannot go with ${flag('outOfBag')}, where a missing cell marks a row that trained a member.`,
    );
  if (paired === 'vote' && (repeats === 'mean' || repeats === 'best'))
    usage(
      words`${flag('repeats')} ${repeats} cannot go with ${flag('vote')}: it hides how often the members err on the same row.`,
      words`Pass ${flag('repeats')} worst or independent.`,
    );
  if (pick && reading.lossFunction === 'top-1') usage('With top-1, a file holds one model.', 'Give each model a file.');
}

function refuseNothing(files: string, { where }: Reading): never {
  if (!where)
    throw new InputError('format', `${files} has no rows of data.`, { remedy: 'Check the step that wrote it.' });
  const fault = `${where.map(({ text }) => quote(text)).join(' with ')} leaves no row of ${files}.`;
  throw new InputError('mismatch', fault, {
    field: 'where',
    remedy: 'Check its spelling. Several conditions must all hold.',
  });
}

/** A summary's complexities, if they are those of a prior. */
function priorOfComplexities({ roster, remarks }: Job): Float64Array | undefined {
  const { complexity, prior } = roster.attributes;
  if (complexity.length === 0 || prior.length > 0) return undefined;
  const logs = Float64Array.from(roster.names, (_, hypothesis) => -(complexity[hypothesis] ?? -1));
  if (logSumExp(logs) <= MASS_ROUNDING) return logs;
  remarks.note(
    'unused-column',
    'The complexity column is ignored: it is no ln(1/prior) of every hypothesis, with masses that sum to at most 1.',
  );
  return undefined;
}

const conditionsInWords = ({ where }: Reading) => (where ? ` with ${where.map(({ text }) => text).join(' and ')}` : '');

function addAssumptions({ reading, remarks, maxLoss }: Job, found: Found[]): void {
  const filtered = `The result is about the examples${conditionsInWords(reading)}, a condition that was chosen before the losses were seen.`;
  if (reading.where?.length) remarks.assume('filtered', filtered);
  const summaries = found.some(({ summary }) => summary) ? " A summary's risks must be means of clipped losses." : '';
  if (reading.clip)
    remarks.assume(
      'clipped-loss',
      `The result bounds the loss clipped at ${maxLoss}: the risk without clipping may be higher.${summaries}`,
    );
}

function inWords({ reading, groups, examples, roster, flow }: Job, found: Found[]): string {
  const kinds = [...new Set(found.map(({ cells }) => cells))];
  const cells =
    kinds.length > 3 ? `${kinds.slice(0, 2).join('; ')}; and ${grouped(kinds.length - 2)} more` : kinds.join('; ');
  if (found.every(({ summary }) => summary))
    return `a summary of ${counted(roster.names.length, 'hypothesis', 'hypotheses')}; ${cells}`;
  const by = examples.id && reading.repeats !== 'independent' ? ` by ${examples.id}` : '';
  const merged = groups ? ` (${reading.repeats} of ${counted(flow.rows, 'row')})` : '';
  const files = reading.shards ? counted(found.length, 'shard') : `each of ${counted(found.length, 'file')}`;
  const within = found.length > 1 ? ` in ${files}` : '';
  return `${counted(examples.count, 'example')}${by}${merged}${conditionsInWords(reading)}${within}; ${cells}`;
}

const canBeReadAgain = (path: string) => path !== '-' && !path.startsWith('/dev/') && statSync(path).isFile();

/** Only the first ids keep their text. To name a later one in an error, files that allow it are read again. */
export async function readLosses(
  paths: string[],
  reading: Reading,
  purpose: Purpose,
  sink: LossSink,
  progress?: OpenOptions['progress'],
): Promise<Losses> {
  checkPurpose(reading, purpose);
  refuseRepeats(paths);
  const job = new Job(paths, reading, purpose, sink, progress);
  try {
    return await readAll(job);
  } catch (error) {
    const spell = job.examples.unspelt;
    const opened = paths.slice(0, job.roster.file + 1);
    if (spell.length > 0 && !job.labels && opened.every(canBeReadAgain))
      await readAll(new Job(paths, reading, { ...purpose, spell }, { add() {}, addMean() {} }, progress));
    throw error;
  }
}

async function readAll(job: Job): Promise<Losses> {
  const { paths, reading, purpose, progress, roster, examples, flow, remarks } = job;
  const found: Found[] = [];
  let usesKey = purpose.sharedKey;
  for (const path of paths) {
    const [name, held] = await withFile(path, { progress }, async (file) => {
      usesKey ||= file.holds === 'tensors';
      return [file.name, await readFile(file, job)] as const;
    });
    const size = examples.end();
    if (size === 0 && !reading.shards) refuseNothing(name, reading);
    if (held) found.push(held);
    if (held && size !== 0) job.copies?.end(name, Boolean(held.summary ?? reading.transpose), remarks);
    roster.endFile(size);
    if (job.beside && !purpose.paired) flow.flush();
  }
  if (examples.count === 0 && !found.some(({ summary }) => summary)) refuseNothing('any shard', reading);
  if (reading.key && !usesKey) usage(words`${flag('key')} has no effect: no file holds tensors.`, 'Leave it out.');
  job.labels?.finish();
  roster.checkSizes();
  const { names } = roster;
  if (purpose.paired === 'difference' && names.length !== 2)
    usage(
      `A difference needs two models, and ${paths[0]} holds ${someOf(names)}.`,
      words`Name them with ${flag('baseline')} and ${flag('candidate')}.`,
    );
  flow.finish();
  addAssumptions(job, found);
  const masses = (role: string, logs?: Float64Array) =>
    logs && { source: `${paths.join(', ')}, column of the ${role}`, logs };
  const scores = found.some((one) => one.scores);
  return {
    names,
    slices: reading.by === undefined ? undefined : job.slices.names,
    graded: reading.repeats === 'mean',
    scores,
    accuracy: scores || found.some(({ summary }) => summary === 'accuracy'),
    prior: masses('prior', roster.attribute('prior') ?? priorOfComplexities(job)),
    posterior: masses('posterior', roster.attribute('posterior')),
    penalty: roster.attribute('penalty'),
    reading: inWords(job, found),
    assumptions: remarks.assumptions,
    notes: remarks.notes,
  };
}
