/** What a result lists beside its certificate: a posterior, each hypothesis, or each slice. */
import type { Bound } from '../bounds/bound.js';
import { statisticsFor } from '../bounds/catalogue.js';
import { metricLoss } from '../bounds/metric.js';
import { mean } from '../numeric/sums.js';
import type { Candidates } from '../problem/problem.js';
import { plainDecimal } from '../problem/quantity.js';
import type { Inputs, ListedHypothesis, Result } from '../problem/result.js';
import { only } from '../problem/vocabulary.js';
import { type Choice, setHypothesis } from './choose.js';
import { lowerValue } from './evaluate.js';

type Lists = Pick<Result, 'hypotheses' | 'posterior' | 'slices' | 'macro'>;

/** In the order of their names, and by number where all are numbers. */
function byName<Entry extends { name: string }>(entries: Entry[]): Entry[] {
  const key = entries.every(({ name }) => plainDecimal(name) !== undefined) ? Number : String;
  return entries.toSorted((one, other) => (key(one.name) < key(other.name) ? -1 : 1));
}

/** The inputs of an entry that its n and its risk do not give, so that `check` can recompute it with no file. */
function inputsToSave(bound: Bound, { metric }: Inputs, { hypotheses }: Candidates): string[] {
  return [
    ...statisticsFor([bound]).map(({ name }) => name),
    ...(hypotheses.least ? ['lowerEnd'] : []),
    ...(metric ? ['risk', 'errors'] : []),
  ];
}

function listHypotheses(bound: Bound, { inputs, hypothesis }: Choice, candidates: Candidates): ListedHypothesis[] {
  const { hypotheses, logPrior } = candidates;
  const { names, n, risk } = hypotheses;
  const uneven = n.some((count) => count !== n[0]);
  const saved = inputsToSave(bound, inputs, candidates);
  const scratch = { ...inputs };
  return names.map((name, h) => {
    const value = hypothesis?.values[h] as number;
    const entry: ListedHypothesis = {
      name,
      risk: metricLoss(risk[h], inputs.metric),
      complexity: 0 - logPrior[h],
      value,
    };
    if (uneven) entry.n = n[h];
    if (inputs.twoSided) entry.lower = lowerValue(bound, setHypothesis(scratch, candidates, h));
    // The statistics of the chosen one are the result's own.
    if (saved.length > 0 && (h !== hypothesis?.index || inputs.metric))
      entry.inputs = only(setHypothesis(scratch, candidates, h), saved);
    return entry;
  });
}

export function listChoice(bound: Bound, choice: Choice, candidates: Candidates): Lists {
  const { names, n, risk } = candidates.hypotheses;
  const { masses, inputs } = choice;
  if (masses) {
    const priorOf = (h: number) => Math.exp(candidates.logPrior[h]);
    return { posterior: names.map((name, h) => ({ name, risk: risk[h], prior: priorOf(h), mass: masses[h] })) };
  }
  if (inputs.strata) {
    const slices = inputs.strata.map(({ histogram: _, ...slice }) => slice);
    return { slices: byName(slices), macro: choice.hypothesis?.values[0] };
  }
  const hypotheses = listHypotheses(bound, choice, candidates);
  if (!candidates.sliced) return { hypotheses };
  const slices = byName(hypotheses.map(({ name, complexity: _, ...entry }, h) => ({ name, n: n[h], ...entry })));
  return { slices, macro: mean(slices.map(({ value }) => value)) };
}
