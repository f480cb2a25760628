/** Which assumptions a result makes. The user must make them true. */
import type { Bound } from '../bounds/bound.js';
import type { Fields } from '../problem/fields.js';
import * as assume from '../problem/remarks/certificates.js';
import { distinct } from '../problem/remarks/remark.js';
import type { Inputs, Remark } from '../problem/result.js';

export function sampleAssumptions(anySize: boolean, maxLoss = 1, scoreRange?: Inputs['scoreRange']): Remark[] {
  return [
    anySize ? assume.independentExamples() : assume.independentExamplesOfFixedNumber(),
    scoreRange ? assume.boundedScore(scoreRange) : assume.boundedLoss(maxLoss),
  ];
}

type PriorFields = Pick<Fields, 'bits' | 'modelFile' | 'hypotheses' | 'regularization' | 'logNormalizer'>;

/** What must have been fixed for the complexity or KL to be what it claims. */
export function priorAssumption(fields: PriorFields, listedWithoutPrior = false): Remark {
  const { bits, modelFile, hypotheses, regularization, logNormalizer } = fields;
  if (logNormalizer !== undefined) return assume.fixedRegularizedClass();
  if (regularization !== undefined) return assume.fixedRegularizedList();
  if (listedWithoutPrior) return assume.fixedListedClass();
  if (hypotheses) return assume.fixedClassOfSize();
  if (modelFile) return assume.fixedDecoder();
  return bits === undefined ? assume.priorBeforeData() : assume.prefixFreeCode();
}

/** How the user measured the risk of a posterior. */
export function riskAssumption({ mcSamples, freshDraws }: Inputs, declaredExact = false): Remark {
  if (mcSamples === undefined) return declaredExact ? assume.declaredExactRisk() : assume.exactRisk();
  return freshDraws ? assume.drawsForEachExample(mcSamples) : assume.independentDraws(mcSamples);
}

/** `own` are those of the command and of its files. `split` says that a share of the rows trained the prior. */
export function assumptionsOf(
  bound: Bound,
  inputs: Inputs,
  { priorExamples = 0, outOfBag }: Pick<Fields, 'priorExamples' | 'outOfBag'>,
  own: Remark[],
  split = false,
): Remark[] {
  const { n, maxLoss = 1, errors, lambda, union, subsample, mcDelta, metric, compressionSet } = inputs;
  // δ′ is spent at one look, and a share of the rows or a set among them belongs to one n.
  const tiedToOneSize = mcDelta !== undefined || compressionSet !== undefined || split || priorExamples > 0 || outOfBag;
  return distinct(
    ...sampleAssumptions(bound.anytime === true && !tiedToOneSize, maxLoss, inputs.scoreRange),
    (bound.subject === 'vote' || errors !== undefined) && assume.zeroOneLoss(maxLoss),
    ...own,
    metric && assume.fixedPositiveClass(),
    !(bound.anytime && tiedToOneSize) && bound.assumption,
    subsample !== undefined && assume.randomSubsample(subsample, n),
    bound.plannedLambda && lambda !== undefined && assume.lambdaBeforeData(Array.isArray(lambda)),
    priorExamples > 0 && assume.riskWithoutPriorExamples(n),
    assume.noOtherTries(union),
  );
}
