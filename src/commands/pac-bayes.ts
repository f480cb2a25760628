/** The commands that bound a randomized predictor, or a vote. */
import { type Bound, isAffordable } from '../bounds/bound.js';
import { boundNamed } from '../bounds/catalogue.js';
import { catoni as catoniBound, GRID_SIZE } from '../bounds/catoni.js';
import { oneDraw, voteFirstOrder } from '../bounds/derandomized.js';
import { kl } from '../bounds/kl.js';
import { lambdaCurves } from '../engine/curves.js';
import { logXi } from '../numeric/moments.js';
import { flag, lacking, mismatch, type Text, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { DIVERGENCE, DRAWS, LAMBDA, ONE_DRAW, PRIOR, VOTE } from '../problem/fields/inputs.js';
import { NETWORK } from '../problem/fields/networks.js';
import type { FieldName, Fields } from '../problem/fields.js';
import type { Hypotheses } from '../problem/problem.js';
import { isPosteriorRule } from '../problem/readers.js';
import { randomBags } from '../problem/remarks/certificates.js';
import { typedLogRatio, voteErrorsFromLosses } from '../problem/remarks/pac-bayes.js';
import { distinct } from '../problem/remarks/remark.js';
import type { Remark, Result } from '../problem/result.js';
import { grouped, quote } from '../problem/words.js';
import { excess } from '../statistics/excess.js';
import { meanSquare } from '../statistics/mean-square.js';
import { riskAssumption } from './assumptions.js';
import { certifying, type Setup } from './certifying.js';
import { bounding } from './command.js';
import { OBSERVED, occamDefault, priorOf, RUNS, TREES, TYPED_SAMPLE } from './occam.js';
import { offersFor } from './offers.js';
import { checkVote, statisticsOfVote, voteRisksOf } from './votes.js';

const RANDOMIZED = [...OBSERVED, ...namesOf(DIVERGENCE, PRIOR, DRAWS, NETWORK)];

function checkDraws({ draws, drawRisks, freshDraws, mcBound }: Fields): void {
  if (mcBound !== 'gaffke') return;
  if (!(draws ?? drawRisks))
    lacking(
      words`${flag('mcBound')} gaffke needs the risk of each draw.`,
      words`Pass ${flag('drawRisks')} FILE or ${flag('draws')} FILE.`,
    );
  if (freshDraws)
    usage(
      words`${flag('mcBound')} gaffke bounds the means of whole draws, so ${flag('freshDraws')} would have no effect.`,
      'Give one of them.',
    );
}

function required(fields: Fields): FieldName[][] {
  const { losses, draws, drawRisks, posterior, mcSamples, exactRisk } = fields;
  checkVote(fields);
  if (losses) return [];
  checkDraws(fields);
  if (posterior && isPosteriorRule(posterior))
    lacking(words`${flag('posterior')} ${posterior} needs ${flag('losses')}.`);
  if (fields.bound === oneDraw.id) return [['drawnWeights', 'logRatio'], ['n'], ['risk', 'accuracy', 'errors']];
  if (posterior && !(mcSamples ?? draws ?? drawRisks ?? exactRisk))
    lacking(
      words`With a Gaussian posterior, say what the risk is: ${flag('risk')} with ${flag('mcSamples')} M (a mean over M weight draws), ${flag('risk')} with ${flag('exactRisk')}, ${flag('drawRisks')} FILE or ${flag('draws')} FILE.`,
      words`For a discrete posterior, pass ${flag('losses')}.`,
    );
  const divergence: FieldName[] = ['kl', 'klBits', 'klPerN', 'posterior'];
  if (draws) return [divergence];
  return drawRisks ? [['n'], divergence] : [...TYPED_SAMPLE, divergence];
}

function admit({ names, n }: Hypotheses, { outOfBag }: Fields): void {
  const other = n.findIndex((count) => count !== n[0]);
  if (other >= 0 && !outOfBag)
    mismatch(
      `A randomized predictor needs one n, but ${quote(names[0])} has ${grouped(n[0])} examples and ${quote(names[other])} has ${grouped(n[other])}.`,
      'Score them on the same examples, or use occam.',
    );
}

function assumes(setup: Setup, bound: Bound): Remark[] {
  const { fields, candidates, inputs } = setup;
  if (fields.outOfBag) return [randomBags()];
  const prior = priorOf(setup);
  if (bound === oneDraw) return distinct(prior, fields.logRatio !== undefined && typedLogRatio());
  return candidates ? [prior] : [prior, riskAssumption(inputs, fields.exactRisk)];
}

/** Adds the risks of a vote, and the offers of tighter bounds. */
function amend(result: Result, setup: Setup): Result {
  const voteRisks = setup.fields.vote && voteRisksOf(result.inputs, setup.fields);
  const overcounted = voteRisks && voteRisks.voteAtMost !== undefined;
  const notes = distinct(...result.notes, overcounted && voteErrorsFromLosses(), ...offersFor(result, setup));
  return { ...result, notes, ...(voteRisks && { voteRisks }) };
}

const randomized = { ...bounding('top', 'savePosterior', ...RUNS), required, admit, assumes };

const randomizedOrVote = { ...randomized, keeps: statisticsOfVote, amend };

const NEEDS_VOTE = words`needs ${flag('vote')}`;

/** True, or else the reason why a bound on a vote is not listed. */
const listedOrNeedsVote = ({ subject }: Bound, { vote }: Fields) => subject !== 'vote' || vote === true || NEEDS_VOTE;

const pacBayesDefault = ({ fields }: Setup) => (fields.vote ? voteFirstOrder : kl);

export const pacBayes = certifying({
  name: 'pac-bayes',
  summary: 'Bound a randomized predictor, or a majority vote',
  question: 'I have a posterior, or an ensemble',
  examples: [
    '--n 1000 --risk 0.1 --kl 5',
    '--n 60000 --risk 0.03 --kl 5000 --mc-samples 150000 --delta 0.025',
    `${TREES} --vote`,
    '--n 4881 --risk 0.03 --log-ratio 39',
  ],
  ...randomizedOrVote,
  fields: [...RANDOMIZED, ...namesOf(VOTE, ONE_DRAW)],
  lists: (bound, fields) => bound.command === 'pac-bayes' && listedOrNeedsVote(bound, fields),
  contenders: (setup) => [pacBayesDefault(setup)],
  picture: (result) => ({ kind: result.posterior ? 'posterior' : 'bars', result }),
});

export const catoni = certifying({
  name: 'catoni',
  summary: "Catoni's bounds, at a λ that is fixed or paid for",
  examples: ['--n 1000 --risk 0.1 --kl 5 --lambda 2', "--n 1000 --risk 0.1 --kl 5 --lambda 'ln(n)'", TREES],
  ...randomized,
  fields: [...RANDOMIZED, ...namesOf(LAMBDA)],
  lists: ({ command }) => command === 'catoni',
  contenders: () => [catoniBound],
  keeps: () => [meanSquare, excess],
  picture: (result) => ({ kind: 'lambdas', result, curves: lambdaCurves(result) }),
});

/** Why there is no row for a bound on one hypothesis, if there is none. */
function lacksHypothesis({ candidates }: Setup): Text | undefined {
  if (!candidates) return words`needs ${flag('losses')}`;
  return candidates.posterior && 'is for one hypothesis, and a posterior is given';
}

const DEFAULT_BOUNDS = {
  occam: occamDefault,
  'pac-bayes': pacBayesDefault,
  catoni: () => catoniBound,
  probit: () => kl,
};

export const compare = certifying({
  name: 'compare',
  summary: 'All bounds side by side, and a certificate that pays for the pick',
  question: 'Which bound is tightest?',
  table: 'leaders',
  examples: [TREES, '--risk 0.1 --kl 5 --sweep n=100..1e6'],
  ...randomizedOrVote,
  fields: [...RANDOMIZED, ...namesOf(VOTE)],
  lists: (bound, fields) =>
    bound.subject !== 'deterministic' && isAffordable(bound, fields.bound) && listedOrNeedsVote(bound, fields),
  // Each row is what its own command prints, with that command's own choice.
  listing(bound, setup) {
    const named = setup.fields.bound === undefined ? undefined : boundNamed(setup.fields.bound);
    const leader = named?.command === bound.command ? named : DEFAULT_BOUNDS[bound.command](setup);
    return { bound, leader, unfit: bound.subject === 'hypothesis' ? lacksHypothesis(setup) : undefined };
  },
  contenders(setup) {
    const { twoSided, n } = setup.inputs;
    if (setup.fields.vote) return [voteFirstOrder];
    // Catoni's bound pays for its grid and for being a second family; while ξ(n) is less than that, it cannot win.
    const bounds = !twoSided && logXi(n) > Math.log(2 * GRID_SIZE) ? [kl, catoniBound] : [kl];
    return lacksHypothesis(setup) ? bounds : [...bounds, occamDefault(setup)];
  },
});
