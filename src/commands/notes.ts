/** What is worth saying about a certificate, beside what its files gave cause for. */
import { boundNamed } from '../bounds/catalogue.js';
import { occamGaffke } from '../bounds/gaffke.js';
import type { Fields } from '../problem/fields.js';
import {
  type CheaperEstimate,
  costlyEstimate,
  leastOfFamilies,
  tighterRow,
  voteWeights,
} from '../problem/remarks/pac-bayes.js';
import { distinct } from '../problem/remarks/remark.js';
import type { Remark, Result } from '../problem/result.js';

type Numbers = Pick<Result, 'inputs' | 'certificate' | 'bounds' | 'parts'>;

/**
 * The --union that pays for switching to a bound of `family` once this result has been seen. Within the family of the
 * certificate the switch is free, unless that certificate was already picked among several families.
 */
export function unionForSwitch(family: string, { certificate, inputs }: Numbers): number | undefined {
  const { union = 1, families = 1 } = inputs;
  const tried = family === certificate.family ? families : families + 1;
  return tried === 1 ? undefined : union * tried;
}

/** A row with a caveat is no default, so a note offers it where it is tighter. */
function caveatsOf(numbers: Numbers): Remark[] {
  const { certificate, bounds, inputs } = numbers;
  return bounds.flatMap(({ id, family, value }) => {
    const { caveat } = boundNamed(id);
    // Under 0-1 loss such a row only repeats the binomial tail.
    if (!caveat || (inputs.errors !== undefined && id !== certificate.id)) return [];
    return distinct(value < certificate.value && tighterRow(id, unionForSwitch(family, numbers)), caveat);
  });
}

function cheaperEstimate(inputs: Result['inputs'], { draws, drawRisks }: Fields, fitted: boolean): CheaperEstimate {
  if (fitted) return 'moreSamples';
  if (inputs.subsample !== undefined) return 'largerSubsample';
  if (inputs.freshDraws) return 'moreFreshDraws';
  if (inputs.drawHistogram) return 'freshDraws';
  return (draws ?? drawRisks) ? 'gaffke' : 'drawRisks';
}

/** `given` says that the user gave the posterior. `fitted` says that the draws were ours, and not the user's. */
export function notesOn(numbers: Numbers, fields: Fields, given: boolean, fitted = false): Remark[] {
  const { inputs, certificate, parts } = numbers;
  const weightsWereChosen = !given && (fields.posterior ?? 'optimal') === 'optimal';
  const estimateDominates = parts.monteCarlo > Math.max(0, parts.complexity) && !certificate.vacuous;
  return distinct(
    ...caveatsOf(numbers),
    inputs.drawHistogram && occamGaffke.caveat,
    inputs.families !== undefined && leastOfFamilies(inputs.families),
    certificate.subject === 'vote' && voteWeights(weightsWereChosen ? certificate.id : undefined),
    estimateDominates && costlyEstimate(cheaperEstimate(inputs, fields, fitted)),
  );
}
