/** Rebuilds the inputs of one listed hypothesis or slice from those of its result. */
import { CATALOGUE, statisticsFor } from '../bounds/catalogue.js';
import type { Inputs } from '../problem/result.js';

/** What a result lists of it. */
type Entry = Pick<Inputs, 'risk'> & Partial<Pick<Inputs, 'n' | 'complexity'>> & { inputs?: Partial<Inputs> };

/** The inputs that all entries share: without the statistics of the one that the certificate is about. */
export function sharedInputs(inputs: Inputs): Inputs {
  const statistics = statisticsFor(CATALOGUE).map(({ name }) => [name, undefined]);
  return { ...inputs, ...Object.fromEntries(statistics), lowerEnd: undefined };
}

export function inputsOfEntry(shared: Inputs, entry: Entry): Inputs {
  const { risk, n = shared.n, complexity = shared.complexity } = entry;
  const inputs = { ...shared, n, risk, complexity };
  if (shared.errors !== undefined) inputs.errors = Math.round((risk / (shared.maxLoss ?? 1)) * n);
  if (shared.difference !== undefined) inputs.difference = risk;
  return Object.assign(inputs, entry.inputs);
}
