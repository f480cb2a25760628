/** The commands that bound one hypothesis. */
import { type Bound, isAffordable } from '../bounds/bound.js';
import { pickToLearn } from '../bounds/compression.js';
import { occamGaffke } from '../bounds/gaffke.js';
import { occamBinomial, occamKl } from '../bounds/occam.js';
import { refusal } from '../engine/evaluate.js';
import { flag, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import {
  CERTIFICATE,
  COMPLEXITY,
  COMPRESSION,
  LOOKS,
  MACRO,
  METRIC,
  PRIOR,
  SAMPLE,
  SCOPE,
  SUBSAMPLE,
} from '../problem/fields/inputs.js';
import { EXAMPLES, GUESSES, LOSS_FILES, passRuleOf, SCORE_RANGE, SLICES, TABLES } from '../problem/fields/reading.js';
import type { FieldName, Fields } from '../problem/fields.js';
import { fixedCompressionRule, stableBoundApplies, untouchedTestSet } from '../problem/remarks/certificates.js';
import { distinct } from '../problem/remarks/remark.js';
import { checkStatedSize, typedComplexity } from '../problem/resolve.js';
import type { Remark } from '../problem/result.js';
import { counted, someOf } from '../problem/words.js';
import { priorAssumption } from './assumptions.js';
import { type CertifyingCommand, certifying, type Setup } from './certifying.js';
import { bounding } from './command.js';
import { unionForSwitch } from './notes.js';

export const OBSERVED = namesOf(SAMPLE, CERTIFICATE, SCOPE, LOSS_FILES, EXAMPLES, TABLES, GUESSES);
export const RUNS: FieldName[] = ['runs', 'skipInvalid', 'best'];
export const TREES = '--losses fixtures/digits-tree-losses.csv --prior fixtures/digits-tree-prior.json';
export const TYPED_SAMPLE: FieldName[][] = [['n'], ['risk', 'accuracy', 'errors', 'losses']];

export function occamDefault({ inputs, candidates }: Setup): Bound {
  return (candidates?.hypotheses.errors ?? inputs.errors) === undefined ? occamKl : occamBinomial;
}

export function priorOf({ fields, data }: Setup): Remark {
  return priorAssumption(fields, data.hypotheses && !data.prior && typedComplexity(fields) === undefined);
}

/** Ratings and pass@k default to Gaffke's bound. Other graded losses keep occam-kl, their default in released versions. */
function isGradedMetric({ fields, candidates }: Setup): boolean {
  const isGraded = fields.scoreRange !== undefined || passRuleOf(fields.repeats) !== undefined;
  return isGraded && candidates?.hypotheses.perExample === true;
}

/** A compression set needs a prior only for its message. */
function occamAssumptions(setup: Setup): Remark[] {
  const { compressionSet } = setup.fields;
  if (compressionSet === undefined) return [priorOf(setup)];
  const hasMessage = namesOf(COMPLEXITY).some((name) => name in setup.fields);
  return distinct(fixedCompressionRule(compressionSet), hasMessage && priorOf(setup));
}

function requiredByOccam({ losses, compressionSet }: Fields): FieldName[][] {
  if (losses) return [];
  return compressionSet === undefined ? [...TYPED_SAMPLE, namesOf(COMPLEXITY, COMPRESSION)] : [['n'], ['errors']];
}

const oneHypothesis = {
  lists: ({ command }: Bound) => command === 'occam',
  contenders: (setup: Setup) => [occamDefault(setup)],
};

export const holdout = certifying({
  name: 'holdout',
  summary: 'Bound one fixed hypothesis from a test set',
  question: 'I have a test set',
  examples: ['--n 1000 --errors 50', '--n 10000 --accuracy 93.5% --two-sided'],
  ...bounding('top', ...RUNS),
  ...oneHypothesis,
  contenders: (setup) => [isGradedMetric(setup) ? occamGaffke : occamDefault(setup)],
  fields: [...OBSERVED, ...namesOf(SLICES, SCORE_RANGE, LOOKS, MACRO, METRIC)],
  required: ({ losses }) => (losses ? [] : TYPED_SAMPLE),
  fixes: { complexity: 0 },
  admit({ names }) {
    if (names.length > 1)
      usage(
        `holdout is for one hypothesis, and the losses have ${counted(names.length, 'hypothesis', 'hypotheses')}: ${someOf(names)}.`,
        words`Use occam, which pays for choosing among them, or name one that was fixed beforehand with ${flag('column')}.`,
      );
  },
  assumes: () => [untouchedTestSet()],
});

export const occam: CertifyingCommand = certifying({
  name: 'occam',
  summary: 'Bound a hypothesis that was picked from a countable class',
  question: 'I picked the best of many',
  table: 'hypotheses',
  examples: ['--n 1000 --errors 42 --bits 64', "--n 1000 --risk 0.1 --hypotheses '2^(32*2)'", TREES],
  ...bounding('top', ...RUNS),
  ...oneHypothesis,
  lists: (bound, fields) => oneHypothesis.lists(bound) && isAffordable(bound, fields.bound),
  fields: [...OBSERVED, ...namesOf(COMPLEXITY, COMPRESSION, PRIOR, SUBSAMPLE), 'mcDelta'],
  required: requiredByOccam,
  admit: ({ n }, fields) => checkStatedSize(fields, n),
  assumes: occamAssumptions,
  amend(result, { fields, data: { penalty } }) {
    const { inputs, hypotheses, notes } = result;
    const union = unionForSwitch(pickToLearn.family, result);
    if (union && !refusal(pickToLearn, inputs)) notes.push(stableBoundApplies(union));
    if (penalty && fields.regularization !== undefined)
      for (const [h, entry] of hypotheses?.entries() ?? []) entry.penalty = penalty[h];
    return result;
  },
  picture(result, fields, data) {
    const { hypotheses } = result;
    if (!hypotheses) return { kind: 'bars', result };
    const even = Math.log(hypotheses.length);
    if (hypotheses.every(({ complexity }) => complexity === even)) return { kind: 'hypotheses', result };
    const { delta, confidence, union, maxLoss, twoSided, bound } = fields;
    const withoutPrior = { delta, confidence, union, maxLoss, twoSided, bound };
    return { kind: 'hypotheses', result, uniform: occam.solve(withoutPrior, { hypotheses: data.hypotheses }) };
  },
});
