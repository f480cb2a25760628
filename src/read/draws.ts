/** The risk of a posterior, from the losses or the risks of its draws. */
import type { OpenOptions } from '../formats/file.js';
import { faultAt, flag, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data, Hypotheses } from '../problem/problem.js';
import type { Inputs, Remark } from '../problem/result.js';
import { counted, grouped, someOf } from '../problem/words.js';
import { histogram } from '../statistics/histogram.js';
import { Tally } from '../statistics/tally.js';
import { variance } from '../statistics/variance.js';
import { gatherLosses, type Needs } from './gather.js';

/** What is kept of the risks of the draws. */
const OF_DRAWS = [histogram, variance];

/** Each hypothesis was a draw: now each is an example of one. */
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

function ifIdentical(file: string, { n: [count], risk: [risk], statistics }: Hypotheses): Remark[] {
  const spread = statistics[1].of?.(0) as number;
  const text = `${file}: all ${grouped(count)} draws have the same risk. If the weights were not drawn anew each time (a fixed seed, or a mode that uses their means), the bound is false.`;
  return count > 1 && spread < 1e-28 * risk ** 2 + Number.MIN_VALUE ? [{ id: 'identical-draws', text }] : [];
}

/** Passes a matrix with a column a draw, and returns the notes on it. */
function checkMatrix(file: string, { n, names, errors, perExample }: Hypotheses, vote = false): Remark[] {
  if (vote && perExample && !errors)
    throw faultAt({ file }, 'value', words`${flag('vote')} needs 0-1 loss, and these losses are graded.`);
  const size = `${counted(names.length, 'draw')}, each on ${counted(n[0], 'example')}`;
  const wide = {
    id: 'wide-draws',
    text: `${file} has more draws than examples. If a row is a draw, pass --transpose: as it is, the bound would be false.`,
  };
  return [{ id: 'draws', text: `${file}: ${size}.` }, ...(names.length > n[0] ? [wide] : [])];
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
  const { hypotheses, scores, assumptions } = read;
  const notes = matrix ? checkMatrix(file, hypotheses, vote) : [];
  if (hypotheses.n.some((count) => count !== hypotheses.n[0]))
    throw faultAt({ file }, 'mismatch', 'every draw must be scored on the same n examples.');
  const draws = drawRisks && inOneColumn(file, hypotheses) ? hypotheses : asRows(hypotheses, maxLoss);
  const [mcSamples] = draws.n;
  const knowsN = matrix !== undefined || !hypotheses.perExample;
  return {
    measured: { ...(knowsN && { n: hypotheses.n[0] }), ...estimateOf(draws, mcBound === 'gaffke'), mcSamples },
    details: matrix ? read.details : { reading: `the risks of ${counted(mcSamples, 'draw')}` },
    scores,
    assumptions,
    notes: [...read.notes, ...notes, ...ifIdentical(file, draws)],
  };
}
