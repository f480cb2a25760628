/** The ledger of δ. Every choice made after seeing the data is paid for here, and only here is a certificate made. */
import type { Bound } from '../bounds/bound.js';
import { GRID_SIZE } from '../bounds/catoni.js';
import { complementDown } from '../numeric/decimal.js';
import { natsOf } from '../problem/quantity.js';
import type { BudgetEntry, Inputs } from '../problem/result.js';

/** The inputs that say how δ is spent. */
export type Terms = Pick<Inputs, 'delta' | 'union' | 'families' | 'gridIndex' | 'lambda' | 'twoSided' | 'mcDelta'>;

type Split = NonNullable<BudgetEntry['splits']>[number];

function splitsOf(bound: Bound, { union = 1, families = 1, gridIndex, lambda, twoSided }: Terms): Split[] {
  const splits: Split[] = [];
  if (union > 1) splits.push({ id: 'union', ways: union });
  if (families > 1) splits.push({ id: 'families', ways: families });
  if (gridIndex) splits.push({ id: 'prior-grid', ways: (Math.PI * gridIndex) ** 2 / 6 });
  if (bound.plannedLambda && typeof lambda !== 'number')
    splits.push({ id: 'lambda', ways: lambda?.length ?? GRID_SIZE });
  if (twoSided && bound.paysPerSide) splits.push({ id: 'sides', ways: 2 });
  return splits;
}

/** ln(1/δ) for the share of δ that one use of the bound gets. */
export function boundNats(bound: Bound, terms: Terms): number {
  let nats = natsOf(terms.delta);
  for (const split of splitsOf(bound, terms)) nats += Math.log(split.ways);
  return nats;
}

/** ln(2/δ′) for the estimate of the risk. One estimate serves every family, so only a union divides δ′. */
export function monteCarloNats({ mcDelta = 1, union = 1 }: Terms): number {
  return Math.LN2 + natsOf(mcDelta) + Math.log(union);
}

export function confidenceOf({ delta, mcDelta }: Terms): number {
  return complementDown(mcDelta === undefined ? [delta] : [delta, mcDelta]);
}

function entry(id: BudgetEntry['id'], delta: number, splits: Split[]): BudgetEntry {
  return splits.length > 0 ? { id, delta, splits } : { id, delta };
}

/** Makes a certificate of a row that was computed under `terms`. */
export function issue<Row>(bound: Bound, terms: Terms, row: Row) {
  const splits = splitsOf(bound, terms);
  const budget = [entry('bound', terms.delta, splits)];
  const union = splits.filter(({ id }) => id === 'union');
  if (terms.mcDelta !== undefined) budget.push(entry('monte-carlo', terms.mcDelta, union));
  return { certificate: { ...row, confidence: confidenceOf(terms) }, budget };
}
