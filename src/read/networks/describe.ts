/** How a parameter was read, in the few words of a cell of the table: "μ = mu, σ = ln(1+exp(rho))". */
import type { Spread } from '../../distributions/spreads.js';
import type { Tensor } from '../../formats/tensors/tensor.js';
import type { Parameter } from './parameters.js';

const DEVIATION_FROM: Record<Spread, (tensor: string) => string> = {
  std: (tensor) => tensor,
  variance: (tensor) => `√${tensor}`,
  log_std: (tensor) => `exp(${tensor})`,
  log_var: (tensor) => `exp(${tensor}/2)`,
  rho: (tensor) => `ln(1+exp(${tensor}))`,
};

/** The part of a tensor's name that is not its parameter's. A tensor with no such part is just "file". */
function ownPart({ name }: Tensor, parameter: string): string {
  const part = name.startsWith(parameter)
    ? name.slice(parameter.length).replace(/^.*\.|^_+/, '')
    : name.split('.').find((one) => !parameter.split('.').includes(one));
  return part || 'file';
}

/** `deviation` stands in where the parameter has no spread. */
export function describeGaussian({ name = '', mean, spread }: Partial<Parameter>, deviation?: number): string {
  const centre = mean ? ownPart(mean, name) : 0;
  return `μ = ${centre}, σ = ${spread ? DEVIATION_FROM[spread.kind](ownPart(spread.tensor, name)) : deviation}`;
}
