/** The KL of two diagonal Gaussians that are at hand, for the library. */
import { faultAt, usage } from '../problem/errors.js';
import { counted, either, grouped, quote, suggest } from '../problem/words.js';
import { GaussianKl, type Gaussians } from './gaussian.js';
import { firstInvalid, type Spread, toDeviations } from './spreads.js';

const SPREADS = { std: 'std', variance: 'variance', logStd: 'log_std', logVar: 'log_var', rho: 'rho' } as const;
const SPREAD_NAMES = Object.keys(SPREADS) as (keyof typeof SPREADS)[];

/** A mean and exactly one spread, where `rho` gives σ = ln(1 + e^ρ). A number stands for every weight. */
export type Gaussian = { [Name in 'mean' | keyof typeof SPREADS]?: number | ArrayLike<number> };

interface Values {
  file: string;
  name: string;
  kind: Spread | 'mean';
  given: number | ArrayLike<unknown>;
}

function partsOf(gaussian: Gaussian, file: 'posterior' | 'prior'): [mean: Values, spread: Values] {
  const form = `The ${file} must be an object with a mean and one of ${either(SPREAD_NAMES)}.`;
  if (typeof gaussian !== 'object' || gaussian === null || 'length' in gaussian) usage(form);
  const known = ['mean', ...SPREAD_NAMES];
  const unknown = Object.keys(gaussian).find((name) => !known.includes(name));
  if (unknown) usage(`The ${file} has an unknown entry, ${quote(unknown)}.${suggest(unknown, known)}`, form);
  const [spread, ...others] = SPREAD_NAMES.filter((name) => gaussian[name] !== undefined);
  const { mean = file === 'prior' ? 0 : undefined } = gaussian;
  if (!spread || others.length > 0 || mean === undefined) usage(form);
  const values = (name: string, kind: Values['kind'], given: unknown): Values => {
    if (typeof given === 'number' || Array.isArray(given) || (ArrayBuffer.isView(given) && 'length' in given))
      return { file, name, kind, given: given as Values['given'] };
    throw faultAt({ file, part: name }, 'value', 'it must be a number, or an array of numbers.');
  };
  return [values('mean', 'mean', mean), values(spread, SPREADS[spread], gaussian[spread])];
}

function countWeights(parts: Values[]): number {
  const arrays = parts.flatMap(({ file, name, given }) =>
    typeof given === 'number' ? [] : [{ file, part: name, length: given.length }],
  );
  for (const { file, part, length } of arrays) {
    const [first] = arrays;
    if (length === 0) throw faultAt({ file, part }, 'value', 'it is empty.');
    const fault = `it has ${counted(length, 'weight')}, and the ${first.file}'s ${first.part} has ${grouped(first.length)}.`;
    if (length !== first.length) throw faultAt({ file, part }, 'mismatch', fault, 'Make them equally long.');
  }
  return arrays[0]?.length ?? 1;
}

function blockOf({ file, name, kind, given }: Values, start: number, count: number): Float64Array {
  const at = (i: number) => (typeof given === 'number' ? given : given[start + i]);
  const block = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const value = at(i);
    block[i] = typeof value === 'number' ? value : Number.NaN;
  }
  const bad = firstInvalid(block, count, kind);
  if (bad === undefined) return block;
  const part = typeof given === 'number' ? name : `${name}[${start + bad}]`;
  if (typeof at(bad) === 'number') throw faultAt({ file, part }, 'value', `${at(bad)} is not a valid ${name}.`);
  throw faultAt({ file, part }, 'value', 'it is not a number.', 'Give a flat array of numbers.');
}

const BLOCK = 2 ** 14;

/**
 * KL(posterior ‖ prior) in nats, summed over the weights and rounded up. A prior with no mean has mean 0. Where all
 * four values are numbers, there is one weight.
 */
export function gaussianKl(posterior: Gaussian, prior: Gaussian): number {
  const sides = [partsOf(posterior, 'posterior'), partsOf(prior, 'prior')];
  const weights = countWeights(sides.flat());
  const sums = new GaussianKl();
  for (let start = 0; start < weights; start += BLOCK) {
    const count = Math.min(BLOCK, weights - start);
    const [learnt, fixed] = sides.map(([mean, spread]): Gaussians => {
      const stated = { values: blockOf(spread, start, count), kind: spread.kind as Spread };
      const deviation = new Float64Array(count);
      toDeviations(stated.values, count, stated.kind, deviation);
      return { mean: blockOf(mean, start, count), deviation, stated };
    });
    sums.add(learnt, fixed, count);
  }
  return sums.value();
}
