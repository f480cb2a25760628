/** The risk of a posterior, from the losses or the risks of its draws. */
import type { OpenOptions } from '../formats/content.js';
import { faultAt, flag, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data, Hypotheses } from '../problem/problem.js';
import { identicalDraws, sizeOfDraws, wideDraws } from '../problem/remarks/pac-bayes.js';
import { distinct } from '../problem/remarks/remark.js';
import { usableExamples } from '../problem/resolve.js';
import type { Inputs, Remark } from '../problem/result.js';
import { counted, grouped, someOf } from '../problem/words.js';
import { histogram } from '../statistics/histogram.js';
import { Tally } from '../statistics/tally.js';
import { variance } from '../statistics/variance.js';
import { gatherLosses, type Needs } from './gather.js';

/** What is kept of the risks of the draws. */
const OF_DRAWS = [histogram, variance];

/** Takes the risk of each draw, which was read as a hypothesis, as one row of a single column. */
function asRows({ risk, least }: Hypotheses, maxLoss: number): Hypotheses {
  const tally = new Tally({ low: 0, high: maxLoss }, OF_DRAWS);
  tally.add({ rows: risk.length, hypotheses: [0], values: risk, examples: 0 });
  return { ...tally.finish({ names: ['risk'] }), least: least && asRows(least, maxLoss) };
}

type Estimate = Pick<Inputs, 'risk' | 'drawHistogram' | 'lowerEnd'>;

/** Gaffke's bound corrects their mean from the risks themselves. */
function estimateOf({ risk: [risk], statistics, least }: Hypotheses, gaffke: boolean): Estimate {
  return {
    risk,
    ...(gaffke && { drawHistogram: statistics[0].of?.(0) as Inputs['histogram'] }),
    ...(least && { lowerEnd: estimateOf(least, gaffke) }),
  };
}

function areIdentical({ n: [count], risk: [risk], statistics }: Hypotheses): boolean {
  const spread = statistics[1].of?.(0) as number;
  return count > 1 && spread < 1e-28 * risk ** 2 + Number.MIN_VALUE;
}

/** Passes a matrix with a column for each draw, and returns the notes on it. */
function checkMatrix(file: string, { n, names, errors, perExample }: Hypotheses, vote = false): Remark[] {
  if (vote && perExample && !errors)
    throw faultAt({ file }, 'value', words`${flag('vote')} needs 0-1 loss, and these losses are graded.`);
  return distinct(sizeOfDraws(file, names.length, n[0]), names.length > n[0] && wideDraws(file));
}

/** As many zeros and ones as there are examples are far more likely one draw's losses than the risks of n draws. */
function refuseLossesOfOneDraw(file: string, { n: [count], errors }: Hypotheses, fields: Fields): void {
  const hasBoth = errors !== undefined && errors[0] > 0 && errors[0] < count;
  if (!hasBoth || (count !== fields.n && count !== usableExamples(fields))) return;
  throw faultAt(
    { file },
    'ambiguous',
    `it holds ${grouped(count)} zeros and ones, one for each example. Those are the losses of one draw, not the risks of ${grouped(count)} draws.`,
    words`Pass it with ${flag('draws')}, and add ${flag('freshDraws')} if each example had a draw of its own.`,
  );
}

/** The risks of the draws stand in one column, in one row, or in a summary. */
function inOneColumn(file: string, { n, names, perExample }: Hypotheses): boolean {
  if (!perExample || names.length === 1 || n[0] === 1) return perExample && names.length === 1;
  const remedy = words`Pick the risks with ${flag('column')}. For a loss on each example, use ${flag('draws')}.`;
  throw faultAt({ file }, 'ambiguous', `it has several columns of numbers: ${someOf(names)}.`, remedy);
}

export async function loadDraws(fields: Fields, needs: Needs, progress: OpenOptions['progress']): Promise<Data> {
  const { draws: matrix, drawRisks, maxLoss = 1, vote, mcBound = drawRisks ? 'gaffke' : 'kl' } = fields;
  const file = matrix ?? drawRisks;
  if (!file) return {};
  const read = await gatherLosses([file], fields, { ...needs, statistics: matrix ? [] : OF_DRAWS }, progress);
  const { hypotheses, scores, assumptions, guesses, details } = read;
  const notes = matrix ? checkMatrix(file, hypotheses, vote) : [];
  if (hypotheses.n.some((count) => count !== hypotheses.n[0]))
    throw faultAt({ file }, 'mismatch', 'every draw must be scored on the same n examples.');
  const draws = drawRisks && inOneColumn(file, hypotheses) ? hypotheses : asRows(hypotheses, maxLoss);
  if (drawRisks && hypotheses.perExample) refuseLossesOfOneDraw(file, draws, fields);
  const [mcSamples] = draws.n;
  const knowsN = matrix !== undefined || !hypotheses.perExample;
  return {
    measured: { ...(knowsN && { n: hypotheses.n[0] }), ...estimateOf(draws, mcBound === 'gaffke'), mcSamples },
    details: matrix ? details : { ...details, reading: `the risks of ${counted(mcSamples, 'draw')}` },
    scores,
    assumptions,
    notes: distinct(...read.notes, ...notes, areIdentical(draws) && identicalDraws(file, mcSamples)),
    guesses,
  };
}
