/** Pairs the tensors of a file into the means and spreads of parameters, by their names. */
import type { Spread } from '../../distributions/spreads.js';
import type { Tensor } from '../../formats/tensors/tensor.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import type { Globs } from './globs.js';
import { ownersOf, parseName, unwrapped, type Word } from './naming.js';

export interface Parameter {
  /** `fc.weight` for `fc.weight.mu`, `fc.weight_mu` and `fc.mu_weight`; empty for a bare `mean`. */
  name: string;
  mean?: Tensor;
  spread?: { tensor: Tensor; kind: Spread };
  /** Its mean has no word in its name, as in a network that was never stochastic. */
  plain?: boolean;
}

export function namesOf({ name, mean, spread }: Parameter): string[] {
  return [name, mean?.name ?? name, spread?.tensor.name ?? name];
}

export function tensorsOf({ mean, spread }: Partial<Parameter>): Tensor[] {
  return [mean, spread?.tensor].filter((tensor) => tensor !== undefined);
}

/** Parameters by name, with or without a wrapper's prefix. */
export class Parameters extends Map<string, Parameter> {
  private bare?: Map<string, Parameter>;

  /** Call it once all are in. */
  find(name: string): Parameter | undefined {
    this.bare ??= new Map([...this].map(([own, parameter]) => [unwrapped(own), parameter]));
    return this.get(name) ?? this.bare.get(unwrapped(name));
  }
}

/** `loc` counts beside a spread, and `scale` beside `loc`. In the prior of a known parameter, each counts alone. */
function readNames(tensors: Tensor[], vocabulary: Word[], fixed: Globs, known?: Parameters) {
  const readings = tensors.map(({ name }) => {
    const reading = fixed.spellsOut(name) ? undefined : parseName(name, vocabulary);
    return reading?.standing === 'paired' && fixed.matches(name) ? undefined : reading;
  });
  const spread = new Set(readings.map((reading) => reading?.kind !== 'mean' && reading?.parameter));
  const located = new Set(readings.map((reading) => reading?.word === 'loc' && reading.parameter));
  return readings.map((reading) => {
    if (reading?.standing !== 'paired' || known?.find(reading.parameter)?.spread) return reading;
    return (reading.kind === 'mean' ? spread : located).has(reading.parameter) ? reading : undefined;
  });
}

/** A tensor that `fixed` spells out is plain, whatever its name. `known` are the posterior's, where these are a prior's. */
export function groupParameters(tensors: Tensor[], vocabulary: Word[], fixed: Globs, known?: Parameters): Parameters {
  const parameters = new Parameters();
  for (const [i, reading] of readNames(tensors, vocabulary, fixed, known).entries()) {
    const tensor = tensors[i];
    const { parameter: name = tensor.name, kind = 'mean' } = reading ?? {};
    const parameter = parameters.get(name) ?? { name };
    parameters.set(name, parameter);
    const earlier = kind === 'mean' ? parameter.mean : parameter.spread?.tensor;
    if (earlier) {
      const fault = `it and ${quote(earlier.name)} both give the ${kind === 'mean' ? 'mean' : 'spread'} of one parameter.`;
      const remedy = words`Leave out the one that is not used, with ${flag('ignoreTensors')}.`;
      throw faultAt(tensor.place, 'ambiguous', fault, remedy);
    }
    if (kind === 'mean') Object.assign(parameter, { mean: tensor, plain: !reading && tensor.name !== '' });
    else parameter.spread = { tensor, kind };
  }
  return parameters;
}

/** Splits off the parameters that are another's prior: `fc.weight_prior` or `fc.prior_weight` beside `fc.weight`. */
export function takePriors(all: Parameters, owners = all): { priors: Parameters; others: Parameters } {
  const [priors, others] = [new Parameters(), new Parameters()];
  for (const [name, parameter] of all) {
    const candidates = owners === all || !owners.find(name) ? ownersOf(name).filter((owner) => owner !== name) : [];
    const found = candidates
      .map((owner) => (owners === all ? all.get(owner) : owners.find(owner)))
      .filter((owner) => owner !== undefined);
    const owner = found.find(({ plain }) => !plain) ?? found[0];
    if (owner && !priors.has(owner.name)) priors.set(owner.name, parameter);
    else others.set(name, parameter);
  }
  return { priors, others };
}
