/** Files of losses, to what a problem keeps of them. */
import type { OpenOptions } from '../formats/file.js';
import { faultAt, flag, usage, words } from '../problem/errors.js';
import type { FieldName, Fields } from '../problem/fields.js';
import type { Hypotheses } from '../problem/problem.js';
import { usableExamples } from '../problem/resolve.js';
import { counted, grouped, someOf } from '../problem/words.js';
import { gathering } from '../statistics/gathering.js';
import type { Statistic } from '../statistics/statistic.js';
import { readLosses } from './losses/read-losses.js';

/** What the command has a use for. */
export interface Needs {
  statistics: Statistic[];
  takes: FieldName[];
  /** The losses are of a baseline and a candidate. */
  difference?: boolean;
  /** Where a file of labels is looked for. */
  folder?: string;
}

export async function gatherLosses(paths: string[], fields: Fields, needs: Needs, progress: OpenOptions['progress']) {
  const { baseline, candidate, vote, outOfBag } = fields;
  const { statistics, difference, folder } = needs;
  const { sink, finish } = gathering({ ...fields, statistics, difference });
  const purpose = {
    n: fields.drawRisks ? undefined : fields.n && usableExamples(fields),
    paired: difference ? ('difference' as const) : vote ? ('vote' as const) : undefined,
    pick: baseline && candidate ? ([baseline, candidate] as [string, string]) : undefined,
    outOfBag,
    folder,
    sharedKey: fields.posterior !== undefined && !fields.losses,
  };
  const found = await readLosses(paths, fields, purpose, sink, progress);
  // Which of two columns comes first says little, and the other way round a regression would pass for a gain.
  if (difference && !purpose.pick && (paths.length === 1 || fields.shards)) {
    const remedy = words`Name them with ${flag('baseline')} and ${flag('candidate')}.`;
    throw faultAt({ file: paths[0] }, 'ambiguous', `either of ${someOf(found.names)} could be the baseline.`, remedy);
  }
  const { prior, posterior, penalty, reading, accuracy, assumptions, notes } = found;
  const { hypotheses, slices, details } = finish(found);
  // A mean that is clipped lies above the mean of the clipped losses.
  if (fields.clip && fields.twoSided && (fields.drawRisks || !hypotheses?.perExample))
    usage(
      words`${flag('clip')} with ${flag('twoSided')} needs the loss on each example: means give no lower end for a clipped loss.`,
      words`Clip each loss before you average, and leave ${flag('clip')} out.`,
    );
  const data = { slices, prior, posterior, penalty, scores: accuracy, assumptions, notes };
  return {
    ...data,
    hypotheses: hypotheses as Hypotheses,
    details: { reading: reading + outcomeOf(hypotheses as Hypotheses, accuracy), ...details },
  };
}

/** The count that shows at a glance whether errors were taken for successes. */
function outcomeOf({ n, errors, perExample }: Hypotheses, scores = false): string {
  if (!(errors && perExample && n.length === 1)) return '';
  return scores
    ? `: ${grouped(n[0] - errors[0])} right, ${grouped(errors[0])} wrong`
    : `: ${counted(errors[0], 'error')}`;
}
