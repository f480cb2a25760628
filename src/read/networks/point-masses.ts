/** Tensors with no spread. A trained one has an infinite KL, so each must be accounted for. */
import { sameValues } from '../../formats/tensors/tensor.js';
import { faultAt, flag, type Text, words } from '../../problem/errors.js';
import { batchStatisticsUnconfirmed } from '../../problem/remarks/networks.js';
import type { Remark } from '../../problem/remarks/remark.js';
import { counted, quote, someOf } from '../../problem/words.js';
import type { Globs } from './globs.js';
import { isBatchStatistic, parseName } from './naming.js';
import { globNames, isFloat, type Parameter, type Parameters } from './parameters.js';

const TRAINING_STATE = /(?:^|\.)(?:optim\w*|param_groups|epoch|global_step)(?:\.|$)/i;

/** In a plain state dict these are no weights, so no noise is added to them. */
const isBookkeeping = ({ name, mean }: Parameter) =>
  isBatchStatistic(name) || TRAINING_STATE.test(name) || !mean || !isFloat(mean);

function remedyFor(undeclared: Parameter[], anyGaussian: boolean): Text {
  const training = undeclared.find(({ name }) => TRAINING_STATE.test(name));
  if (training)
    return words`${quote(training.name)} belongs to a training checkpoint: pick its state dict with ${flag('key')}.`;
  const spread =
    anyGaussian && undeclared.every(({ plain }) => plain)
      ? 'Give it a mean and a spread (name.mu and name.rho, say)'
      : words`Give a spread in the file or with ${flag('posteriorStd')}`;
  return [
    words`${spread}. If means and spreads have other names, pass ${flag('tensorWords')} mean=WORD,rho=WORD. `,
    words`If it does not depend on the data, pass ${flag('fixedTensors')} GLOB; if the predictor does not use it, ${flag('ignoreTensors')} GLOB.`,
  ];
}

/** A typed spread goes to the tensors that are named as means, or to all the weights of a file that names none so. */
export function splitOffPointMasses(all: Parameter[], globs: Globs, hasTypedSpread: boolean, file: string) {
  const isPlainFile = all.every(({ plain, spread }) => plain && !spread);
  const spreadless = all.filter(({ spread, plain }) => !spread && (plain || !hasTypedSpread));
  const fixed = globs.pick(spreadless, globNames, 'tensor that lacks a spread');
  const getsTypedSpread = (parameter: Parameter) => hasTypedSpread && isPlainFile && !isBookkeeping(parameter);
  const undeclared = spreadless.filter((parameter) => !fixed.has(parameter) && !getsTypedSpread(parameter));
  if (undeclared.length > 0) {
    const names = undeclared.map(({ mean }) => mean?.name || 'the array');
    const fault = `${counted(names.length, 'tensor has', 'tensors have')} no spread: ${someOf(names)}. A trained point mass has an infinite KL.`;
    throw faultAt({ file }, 'ambiguous', fault, remedyFor(undeclared, undeclared.length + fixed.size < all.length));
  }
  return { gaussians: all.filter((parameter) => !fixed.has(parameter)), fixed: [...fixed] };
}

/** A fixed tensor may be named like a mean, and its twin is then filed under the name of the parameter. */
function priorOf(name: string, priors: Parameters): Parameter | undefined {
  const parsed = parseName(name);
  return priors.find(name) ?? (parsed?.kind === 'mean' ? priors.find(parsed.parameter) : undefined);
}

/** A fixed tensor that differs from its twin in the prior was trained. Batch statistics get a note instead. */
export async function compareFixed(fixed: Parameter[], priors: Parameters): Promise<Remark[]> {
  const unconfirmed: string[] = [];
  for (const { name, mean } of fixed) {
    const twin = priorOf(name, priors)?.mean;
    if (mean && twin && (await sameValues(mean, twin))) continue;
    if (isBatchStatistic(name)) unconfirmed.push(name);
    else if (mean && twin) {
      const fault = words`it is in ${flag('fixedTensors')}, but differs from ${quote(twin.name)} in ${twin.place.file}: it was trained, so its KL is infinite.`;
      const cast = mean.type === twin.type ? '' : 'If it was only rounded, save both in one type. ';
      const remedy = words`${cast}Freeze it, or give it a spread. If the predictor does not use it, pass it to ${flag('ignoreTensors')} instead.`;
      throw faultAt(mean.place, 'mismatch', fault, remedy);
    }
  }
  return unconfirmed.length > 0 ? [batchStatisticsUnconfirmed(unconfirmed)] : [];
}
