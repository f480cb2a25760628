/** What a result assumes, which the user must make true, and what else is worth saying about it. */
import type { Bound } from '../bounds/bound.js';
import type { Fields } from '../problem/fields.js';
import type { Inputs, Remark } from '../problem/result.js';
import { grouped } from '../problem/words.js';
import type { Problem } from './pose.js';

/** Drops the remarks whose condition failed, and any second one with the same id and text. */
export function remarks(...list: (Remark | false | undefined)[]): Remark[] {
  const present = list.filter((remark) => remark !== false && remark !== undefined);
  return present.filter(
    ({ id, text }, i) => present.findIndex((other) => other.id === id && other.text === text) === i,
  );
}

export function sampleAssumptions(bound: Bound, maxLoss = 1): Remark[] {
  const fixedSize = bound.anytime ? '' : ', and their number was fixed beforehand';
  return [
    { id: 'iid', text: `The examples are independent draws from one distribution${fixedSize}.` },
    { id: 'bounded-loss', text: `Every loss lies in [0, ${maxLoss}], on unseen examples too.` },
  ];
}

const PRIOR_BEFORE_DATA: Remark = {
  id: 'prior-before-data',
  text: 'The prior, and the hypotheses that it names, were fixed before these examples were seen.',
};

/** What must have been fixed for the complexity or KL to be what it claims. */
export function priorAssumptions(fields: Fields, listedWithoutPrior = false): Remark[] {
  const { bits, modelFile, hypotheses, regularization, logNormalizer } = fields;
  if (listedWithoutPrior || regularization !== undefined) {
    const larger = logNormalizer === undefined ? '' : ', or belong to a class that was, with the given ln Z';
    const penalty = regularization === undefined ? '' : ' So were the penalty and its strength.';
    const text = `The listed hypotheses were fixed before these examples were seen${larger}: these are not training losses.${penalty}`;
    return [{ id: 'fixed-class', text }];
  }
  if (hypotheses)
    return [{ id: 'fixed-class', text: 'The class, of the given size, was fixed before these examples were seen.' }];
  if (modelFile)
    return [
      {
        id: 'fixed-decoder',
        text: 'The file alone rebuilds the model, by a decoder that was fixed before these examples were seen.',
      },
    ];
  if (bits === undefined) return [PRIOR_BEFORE_DATA];
  const text =
    'The bits are a length in a prefix-free code that was fixed before these examples were seen. A measured size is not: for that, use --model-file.';
  return [{ id: 'prefix-free', text }];
}

export function assumptionsOf({ command, fields, data, candidates }: Problem, bound: Bound, inputs: Inputs): Remark[] {
  const typedPrior = fields.hypotheses ?? fields.bits ?? fields.priorMass ?? fields.complexity;
  const zeroOne = bound.subject === 'vote' || inputs.errors !== undefined;
  const givenLambda = bound.plannedLambda !== undefined && inputs.lambda !== undefined;
  const lambdas = Array.isArray(inputs.lambda) ? 'The list of λ was' : 'λ was';
  return remarks(
    ...sampleAssumptions(bound, inputs.maxLoss),
    zeroOne && { id: 'zero-one-loss', text: `The loss is always 0 or ${inputs.maxLoss ?? 1}, never between.` },
    ...(command === 'holdout'
      ? [
          {
            id: 'test-set',
            text: 'The hypothesis was fixed before these examples were seen: they neither trained nor selected it.',
          },
        ]
      : command === 'probit'
        ? []
        : priorAssumptions(fields, candidates && !data.prior && typedPrior === undefined)),
    givenLambda && { id: 'lambda-before-data', text: `${lambdas} fixed before these examples were seen.` },
    Boolean(fields.priorExamples) && {
      id: 'prior-examples',
      text: `The risk was measured on the ${grouped(inputs.n)} examples that did not train the prior.`,
    },
    inputs.mcSamples !== undefined &&
      command !== 'probit' && {
        id: 'independent-draws',
        text: `The risk is a mean over ${grouped(inputs.mcSamples)} independent draws from the posterior, each scored on all n examples, and none used to choose it.`,
      },
    bound.subject !== 'hypothesis' &&
      !candidates &&
      command !== 'probit' &&
      inputs.mcSamples === undefined && {
        id: 'exact-risk',
        text: `The risk is the exact mean over the posterior.${fields.exactRisk ? '' : ' If it comes from draws, pass --mc-samples.'}`,
      },
    ...(data.assumptions ?? []),
    {
      id: 'no-other-tries',
      text: inputs.union
        ? `At most ${grouped(inputs.union)} runs, priors or settings were tried on these examples.`
        : 'No other prior, bound or δ was tried on these examples. If some were, pass --union.',
    },
  );
}

export function notesOf({ command, data, candidates }: Problem, inputs: Inputs): Remark[] {
  return remarks(
    ...(data.notes ?? []),
    ...(candidates?.notes ?? []),
    command === 'compare' &&
      inputs.families !== undefined && {
        id: 'families',
        text: `Each row is at the full δ. The certificate is the least of ${inputs.families} families, each at δ/${inputs.families}, so it can lie above the least row.`,
      },
  );
}
