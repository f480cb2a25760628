/** Weights that pacbound saved earlier, where they are used as if they had been fixed before the data. */
import { boundNamed } from '../bounds/catalogue.js';
import { areSameLosses, fingerprintOf, sharedFile, shareMostRisks } from '../distributions/fingerprint.js';
import { faultAt, flag, type Text, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data, LossFingerprint, Masses } from '../problem/problem.js';
import {
  type UseOfWeights,
  weightsFromSameFile,
  weightsFromSimilarLosses,
  weightsOfUnknownOrigin,
} from '../problem/remarks/pac-bayes.js';
import type { Guess } from '../problem/result.js';

const REMEDIES: Record<UseOfWeights, Text> = {
  'the prior': words`Use them on new examples, or use the ${flag('prior')} that they were chosen with.`,
  'the weights of the vote': words`Use them on new examples, or leave ${flag('bound')} out for a bound that pays for choosing them.`,
};

/** So few error counts can all recur by chance on new examples. */
const FEW_HYPOTHESES = 3;

function guessAbout({ source, chosenOn }: Masses, use: UseOfWeights, current: LossFingerprint): Guess[] {
  if (!chosenOn) return [];
  if (chosenOn === 'unknown') return [weightsOfUnknownOrigin(source, use)];
  if (chosenOn.some((earlier) => areSameLosses(earlier, current))) {
    const fault = `these weights were chosen on these same losses (each hypothesis has the same n and risk), so they cannot be ${use}: the bound would be false.`;
    const ifByChance = ' If these examples are new and the match is chance, pass a file that holds only the masses.';
    const remedy = [REMEDIES[use], current.names.length <= FEW_HYPOTHESES ? ifByChance : ''];
    throw faultAt({ file: source }, 'mismatch', fault, remedy);
  }
  if (chosenOn.some((earlier) => shareMostRisks(earlier, current))) return [weightsFromSimilarLosses(source, use)];
  const [file] = chosenOn.flatMap((earlier) => sharedFile(earlier, current) ?? []);
  return file === undefined ? [] : [weightsFromSameFile(source, use, file)];
}

/** Refuses weights that must be fixed beforehand and were chosen on these losses. Where that is unclear, it is a guess. */
export function checkSavedWeights({ hypotheses, prior, posterior }: Data, fields: Fields): Guess[] {
  if (!hypotheses || !(prior?.chosenOn ?? posterior?.chosenOn)) return [];
  const current = fingerprintOf(hypotheses, fields);
  const needsFixedWeights = fields.bound !== undefined && boundNamed(fields.bound).fixedWeights;
  return [
    ...(prior ? guessAbout(prior, 'the prior', current) : []),
    ...(posterior && needsFixedWeights ? guessAbout(posterior, 'the weights of the vote', current) : []),
  ];
}
