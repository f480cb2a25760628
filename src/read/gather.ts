/** From files of losses to what a problem keeps of them. This is where a command's needs become the reader's demands. */
import type { OpenOptions } from '../formats/content.js';
import { faultAt, flag, usage, words } from '../problem/errors.js';
import type { FieldName, Fields } from '../problem/fields.js';
import type { Data, Hypotheses } from '../problem/problem.js';
import { usableExamples } from '../problem/resolve.js';
import { counted, grouped, someOf } from '../problem/words.js';
import type { BlockNeeds } from '../statistics/block.js';
import { gathering } from '../statistics/gathering.js';
import type { Statistic } from '../statistics/statistic.js';
import { LateExactMatch } from './losses/examples/row-filter.js';
import { canBeReadAgain, readLosses } from './losses/read-losses.js';
import type { Demands, NamedModel } from './losses/request.js';

/** What the command has a use for. */
export interface Needs {
  statistics: Statistic[];
  takes: FieldName[];
  /** The losses are of a baseline and a candidate. */
  difference?: boolean;
  /** Where a file of labels is looked for. */
  folder?: string;
}

export type GatheredLosses = Data &
  Required<Pick<Data, 'hypotheses' | 'details' | 'assumptions' | 'notes' | 'guesses'>>;

function namedModels({ baseline, candidate }: Fields): NamedModel[] | undefined {
  if (!baseline || !candidate) return undefined;
  return [
    { name: baseline, field: 'baseline' },
    { name: candidate, field: 'candidate' },
  ];
}

/** `blocks` is what the statistics need. */
export function demandsOf(
  fields: Fields,
  { difference, folder }: Omit<Needs, 'statistics' | 'takes'>,
  blocks: BlockNeeds,
): Demands {
  const { vote, outOfBag } = fields;
  return {
    aligned: blocks.aligned || vote,
    labels: blocks.labels,
    compared: blocks.aligned && !vote,
    models: namedModels(fields),
    oneModelPerFile: difference,
    perExample: difference || outOfBag,
    n: fields.drawRisks ? undefined : fields.n && usableExamples(fields),
    mergeRulesToSuggest: vote ? 'worst' : undefined,
    missingAdvice:
      vote && !outOfBag
        ? words`If it marks a member that was trained on the example, pass ${flag('outOfBag')}.`
        : undefined,
    folder,
    keyIsShared: fields.posterior !== undefined && !fields.losses,
  };
}

/** Which of two columns comes first says little, and the other way round a regression would pass for a gain. */
function refuseUnnamedPair(paths: string[], names: string[], { baseline, shards }: Fields): void {
  const remedy = words`Name them with ${flag('baseline')} and ${flag('candidate')}.`;
  if (names.length !== 2) usage(`A difference needs two models, and ${paths[0]} holds ${someOf(names)}.`, remedy);
  if (!baseline && (paths.length === 1 || shards))
    throw faultAt({ file: paths[0] }, 'ambiguous', `either of ${someOf(names)} could be the baseline.`, remedy);
}

/** The count that shows at a glance whether errors were taken for successes. */
function outcomeOf({ n, errors, perExample }: Hypotheses, areScores: boolean): string {
  if (!(errors && perExample && n.length === 1)) return '';
  return areScores
    ? `: ${grouped(n[0] - errors[0])} right, ${grouped(errors[0])} wrong`
    : `: ${counted(errors[0], 'error')}`;
}

/** Reads the files into fresh statistics. A condition that turns out to match some text exactly makes it start again. */
async function readIntoStatistics(paths: string[], fields: Fields, needs: Needs, progress: OpenOptions['progress']) {
  const exactConditions: string[] = [];
  for (;;) {
    const statistics = gathering({ ...fields, statistics: needs.statistics, difference: needs.difference });
    const demands = { ...demandsOf(fields, needs, statistics.needs), exactConditions };
    try {
      return { found: await readLosses(paths, fields, demands, statistics.sink, progress), finish: statistics.finish };
    } catch (error) {
      if (!(error instanceof LateExactMatch && fields.label !== '-' && paths.every(canBeReadAgain))) throw error;
      exactConditions.push(error.condition.text);
    }
  }
}

export async function gatherLosses(
  paths: string[],
  fields: Fields,
  needs: Needs,
  progress: OpenOptions['progress'],
): Promise<GatheredLosses> {
  const { found, finish } = await readIntoStatistics(paths, fields, needs, progress);
  if (needs.difference) refuseUnnamedPair(paths, found.names, fields);
  const gathered = finish(found);
  const hypotheses = gathered.hypotheses as Hypotheses;
  // A mean that is clipped lies above the mean of the clipped losses.
  if (fields.clip && fields.twoSided && (fields.drawRisks || !hypotheses.perExample))
    usage(
      words`${flag('clip')} with ${flag('twoSided')} needs the loss on each example: means give no lower end for a clipped loss.`,
      words`Clip each loss before you average, and leave ${flag('clip')} out.`,
    );
  const { prior, posterior, penalty, read, accuracy, assumptions, notes, guesses } = found;
  // Under a metric the count would be that of a subset, and under a mean over slices there is none.
  const outcome = fields.metric || fields.macro || fields.scoreRange ? '' : outcomeOf(hypotheses, accuracy);
  const details = { reading: found.reading + outcome, read, ...gathered.details };
  return { ...gathered, hypotheses, prior, posterior, penalty, scores: accuracy, details, assumptions, notes, guesses };
}
