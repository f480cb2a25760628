/** What a result assumes, which the user must make true. */
import type { Bound } from '../bounds/bound.js';
import type { Fields } from '../problem/fields.js';
import { briefly, type Inputs, type Remark } from '../problem/result.js';
import { counted, grouped } from '../problem/words.js';

/** Drops the remarks whose condition failed, and any second one with the same id and text. */
export function remarks(...list: (Remark | false | undefined)[]): Remark[] {
  const present = list.filter((remark) => remark !== false && remark !== undefined);
  return [...new Map(present.map((remark) => [`${remark.id} ${remark.text}`, remark])).values()];
}

export function sampleAssumptions(anySize: boolean, maxLoss = 1): Remark[] {
  const bounded = { id: 'bounded-loss', text: `Every loss lies in [0, ${maxLoss}], on unseen examples too.` };
  const fixedSize = anySize ? '' : ', and their number was fixed beforehand';
  return [
    { id: 'iid', text: `The examples are independent draws from one distribution${fixedSize}.` },
    briefly(`losses in [0,\u00a0${maxLoss}]`, bounded),
  ];
}

export const TEST_SET: Remark = {
  id: 'test-set',
  text: 'The hypothesis was fixed before these examples were seen: they neither trained nor selected it.',
};

export const RANDOM_BAGS: Remark = {
  id: 'random-bags',
  text: 'The training procedure and the prior were fixed beforehand, each member saw only its bag, and the bags were drawn without looking at the examples or their labels: no boosting, and no balanced or stratified bags.',
};

type PriorFields = Pick<Fields, 'bits' | 'modelFile' | 'hypotheses' | 'regularization' | 'logNormalizer'>;

/** What must have been fixed for the complexity or KL to be what it claims. */
export function priorAssumption(fields: PriorFields, listedWithoutPrior = false): Remark {
  const { bits, modelFile, hypotheses, regularization, logNormalizer } = fields;
  const fixed = 'fixed before these examples were seen';
  if (listedWithoutPrior || regularization !== undefined) {
    const larger = logNormalizer === undefined ? '' : ', or belong to a class that was, with the given ln Z';
    const penalty = regularization === undefined ? '' : ' So were the penalty and its strength.';
    return {
      id: 'fixed-class',
      text: `The listed hypotheses were ${fixed}${larger}: these are not training losses.${penalty}`,
    };
  }
  if (hypotheses)
    return briefly('a class fixed before them', {
      id: 'fixed-class',
      text: `The class, of the given size, was ${fixed}.`,
    });
  if (modelFile)
    return { id: 'fixed-decoder', text: `The file alone rebuilds the model, by a decoder that was ${fixed}.` };
  if (bits === undefined)
    return { id: 'prior-before-data', text: `The prior, and the hypotheses that it names, were ${fixed}.` };
  const text = `The bits are a length in a prefix-free code that was ${fixed}. A measured size is not: for that, use --model-file.`;
  return { id: 'prefix-free', text };
}

/** How the user measured the risk of a posterior. */
export function riskAssumption({ mcSamples, freshDraws }: Inputs, declaredExact = false): Remark {
  if (mcSamples === undefined)
    return {
      id: 'exact-risk',
      text: `The risk is the exact mean over the posterior.${declaredExact ? '' : ' If it comes from draws, pass --mc-samples.'}`,
    };
  if (freshDraws)
    return {
      id: 'fresh-draws',
      text: `Each example was scored under ${counted(mcSamples, 'weight draw')} of its own, independent of all others and not used to choose the posterior. One draw for a batch is not enough.`,
    };
  return {
    id: 'independent-draws',
    text: `The risk is a mean over ${grouped(mcSamples)} independent draws from the posterior, each scored on all n examples, and none used to choose it.`,
  };
}

/** `own` are those of the command and of its files. `split` says that a share of the rows trained the prior. */
export function assumptionsOf(
  bound: Bound,
  inputs: Inputs,
  { priorExamples = 0, outOfBag }: Pick<Fields, 'priorExamples' | 'outOfBag'>,
  own: Remark[],
  split = false,
): Remark[] {
  const { n, maxLoss = 1, errors, lambda, union, subsample, mcDelta } = inputs;
  // δ′ is spent at one look, and a share of the rows is a share of one n.
  const anySize = bound.anytime === true && mcDelta === undefined && !(split || priorExamples > 0 || outOfBag);
  return remarks(
    ...sampleAssumptions(anySize, maxLoss),
    (bound.subject === 'vote' || errors !== undefined) && {
      id: 'zero-one-loss',
      text: `The loss is always 0 or ${maxLoss}, never between.`,
    },
    ...own,
    subsample !== undefined && {
      id: 'random-subsample',
      text: `The risk was measured on ${grouped(subsample)} of the ${grouped(n)} examples, picked at random after the hypothesis was fixed.`,
    },
    bound.plannedLambda &&
      lambda !== undefined && {
        id: 'lambda-before-data',
        text: `${Array.isArray(lambda) ? 'The list of λ' : 'λ'} was fixed before these examples were seen.`,
      },
    priorExamples > 0 && {
      id: 'prior-examples',
      text: `The risk was measured on the ${grouped(n)} examples that did not train the prior.`,
    },
    {
      id: 'no-other-tries',
      text: union
        ? `At most ${grouped(union)} runs, priors or settings were tried on these examples.`
        : 'No other prior, bound or δ was tried on these examples. If some were, pass --union.',
    },
  );
}
