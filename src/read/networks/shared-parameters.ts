/** A parameter that is stored under two names counts once. Equal values alone do not show it: two layers may start alike. */
import { sameValues } from '../../formats/tensors/tensor.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { type Parameter, tensorsOf } from './parameters.js';

/** BLiTZ keeps `weight_mu` and `weight_rho` again in `weight_sampler`. Once on a GPU, only that copy is trained. */
async function checkSampler(own: Parameter, sampler: Parameter): Promise<void> {
  const [stale, used] = [tensorsOf(own), tensorsOf(sampler)];
  for (const [i, tensor] of stale.entries()) {
    if (own.spread?.kind === sampler.spread?.kind && (await sameValues(tensor, used[i]))) continue;
    const fault = `it differs from ${quote(used[i].name)}, which seems to be the same parameter.`;
    const remedy = words`BLiTZ draws from the sampler alone: leave the other out with ${flag('ignoreTensors')} '*_mu,*_rho'.`;
    throw faultAt(tensor.place, 'ambiguous', fault, remedy);
  }
}

/** Each group holds the names of one parameter. */
export async function groupCopies(gaussians: Parameter[]): Promise<Parameter[][]> {
  const byName = new Map(gaussians.map((parameter) => [parameter.name, parameter]));
  const groups = new Map<unknown, Parameter[]>();
  // Where the file does not say which tensors are the very same, a parameter is a group of its own.
  const keyOf = (parameter: Parameter) => {
    const identities = tensorsOf(parameter).map(({ identity }) => identity);
    return identities.includes(undefined) ? parameter : `${identities} ${parameter.spread?.kind}`;
  };
  for (const parameter of gaussians) {
    const own = byName.get(parameter.name.replace(/_sampler$/, ''));
    const original = own?.spread && parameter.spread ? own : parameter;
    if (original !== parameter) await checkSampler(original, parameter);
    const key = keyOf(original);
    groups.set(key, [...(groups.get(key) ?? []), parameter]);
  }
  return [...groups.values()];
}
