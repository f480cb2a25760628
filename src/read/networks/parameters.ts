/** Pairs the tensors of a file into the means and spreads of parameters, by their names. */
import type { Spread } from '../../distributions/spreads.js';
import type { Tensor } from '../../formats/tensors/tensor.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import type { Globs } from './globs.js';
import { ownerNames, parseName, unwrapped, type Word } from './naming.js';

export interface StatedSpread {
  tensor: Tensor;
  kind: Spread;
  /** The word in its name that gives the kind, and whether `--tensor-words` declared it. */
  word: string;
  declared: boolean;
}

export interface Parameter {
  /** `fc.weight` for `fc.weight.mu`, `fc.weight_mu` and `fc.mu_weight`; empty for a bare `mean`. */
  name: string;
  mean?: Tensor;
  spread?: StatedSpread;
  /** Its mean has no word in its name, as in a network that was never stochastic. */
  plain?: boolean;
}

export const isFloat = ({ type }: Tensor) => /^b?f/.test(type);

/** The names by which a glob may pick a parameter. */
export function globNames({ name, mean, spread }: Parameter): string[] {
  return [name, mean?.name ?? name, spread?.tensor.name ?? name];
}

export function tensorsOf({ mean, spread }: Partial<Parameter>): Tensor[] {
  return [mean, spread?.tensor].filter((tensor) => tensor !== undefined);
}

/** Parameters by name, with or without a wrapper's prefix. */
export class Parameters extends Map<string, Parameter> {
  private byUnwrappedName?: Map<string, Parameter>;

  /** No parameter may be added after the first call. */
  find(name: string): Parameter | undefined {
    this.byUnwrappedName ??= new Map([...this].map(([own, parameter]) => [unwrapped(own), parameter]));
    return this.get(name) ?? this.byUnwrappedName.get(unwrapped(name));
  }
}

/**
 * What each tensor's name says, or undefined for a plain one. `loc` and `scale` are also the names of ordinary weights,
 * so `loc` counts only beside a spread, and `scale` only beside `loc`. In the prior of a Gaussian, each counts alone.
 */
function parseNames(tensors: Tensor[], vocabulary: Word[], fixed: Globs, posterior?: Parameters) {
  const parsedNames = tensors.map(({ name }) => {
    const parsed = fixed.spellsOut(name) ? undefined : parseName(name, vocabulary);
    return parsed?.standing === 'paired' && fixed.matches(name) ? undefined : parsed;
  });
  const marked = parsedNames.filter((parsed) => parsed !== undefined);
  const withSpread = new Set(marked.filter(({ kind }) => kind !== 'mean').map(({ parameter }) => parameter));
  const withLoc = new Set(marked.filter(({ word }) => word === 'loc').map(({ parameter }) => parameter));
  return parsedNames.map((parsed) => {
    if (parsed?.standing !== 'paired' || posterior?.find(parsed.parameter)?.spread) return parsed;
    const partners = parsed.kind === 'mean' ? withSpread : withLoc;
    return partners.has(parsed.parameter) ? parsed : undefined;
  });
}

/** A tensor that `fixed` spells out is plain, whatever its name. Pass `posterior` where the tensors are its prior's. */
export function groupParameters(
  tensors: Tensor[],
  vocabulary: Word[],
  fixed: Globs,
  posterior?: Parameters,
): Parameters {
  const parameters = new Parameters();
  for (const [i, parsed] of parseNames(tensors, vocabulary, fixed, posterior).entries()) {
    const tensor = tensors[i];
    const { parameter: name = tensor.name, kind = 'mean', word = '', standing } = parsed ?? {};
    const parameter = parameters.get(name) ?? { name };
    parameters.set(name, parameter);
    const earlier = kind === 'mean' ? parameter.mean : parameter.spread?.tensor;
    if (earlier) {
      const fault = `it and ${quote(earlier.name)} both give the ${kind === 'mean' ? 'mean' : 'spread'} of one parameter.`;
      const remedy = words`Leave out the one that is not used, with ${flag('ignoreTensors')}.`;
      throw faultAt(tensor.place, 'ambiguous', fault, remedy);
    }
    if (kind === 'mean') {
      parameter.mean = tensor;
      parameter.plain = !parsed && tensor.name !== '';
    } else parameter.spread = { tensor, kind, word, declared: standing === 'declared' };
  }
  return parameters;
}

/**
 * Splits off the parameters that are another's prior: `fc.weight_prior` or `fc.prior_weight` beside `fc.weight`. Their
 * owners are sought in `posterior`, where `all` come from a file of their own, and otherwise among `all`.
 */
export function takePriors(all: Parameters, posterior?: Parameters): { priors: Parameters; others: Parameters } {
  const priors = new Parameters();
  const others = new Parameters();
  const ownerOf = (name: string) => {
    // In a prior's file, a name that the posterior has too is simply that parameter's prior.
    if (posterior?.find(name)) return undefined;
    const owners = ownerNames(name)
      .filter((owner) => owner !== name)
      .map((owner) => (posterior ? posterior.find(owner) : all.get(owner)))
      .filter((owner) => owner !== undefined);
    return owners.find(({ plain }) => !plain) ?? owners[0];
  };
  for (const [name, parameter] of all) {
    const owner = ownerOf(name);
    if (owner && !priors.has(owner.name)) priors.set(owner.name, parameter);
    else others.set(name, parameter);
  }
  return { priors, others };
}
