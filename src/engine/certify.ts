/** A problem in, a certificate and the rows beside it out. */
import type { Bound } from '../bounds/bound.js';
import { mean } from '../numeric/sums.js';
import { flag, spelt, type Text, usage, words } from '../problem/errors.js';
import type { Candidates } from '../problem/problem.js';
import { plainDecimal } from '../problem/quantity.js';
import type { Certificate, Inputs, Result } from '../problem/result.js';
import { flagOf } from '../problem/vocabulary.js';
import { type Choice, choose, setHypothesis, sizeFor } from './choose.js';
import { correctedRisk } from './estimate.js';
import { evidenceOf, lowerValue, refusal, rowOf, upperValue } from './evaluate.js';
import { makeCertificate } from './ledger.js';

export interface Problem {
  /** With candidates, the risk and the cost are still to be filled in by a choice among them. */
  inputs: Inputs;
  candidates?: Candidates;
  /** The certificate is the least of these, each at an equal share of δ. They are picked without looking at any risk. */
  contenders: Bound[];
  /** The risk or the KL comes from a long sum, and carries the wider margin. */
  summed: boolean;
}

/** A row of the table. It uses the hypothesis or posterior that is best for `leader`; by default, the certificate's. */
export interface Listing {
  bound: Bound;
  leader?: Bound;
  /** Why it is skipped, where the inputs alone do not tell. */
  unfit?: Text;
}

export interface Winner {
  bound: Bound;
  choice: Choice;
  value: number;
}

/** The certificate's bound and value alone, which is all that a long list of runs needs. */
export function bestContender({ inputs, candidates, contenders }: Problem): Winner {
  const base = contenders.length > 1 ? { ...inputs, families: contenders.length } : inputs;
  let best: Winner | undefined;
  for (const bound of contenders) {
    if (base.twoSided && !bound.lower)
      usage(
        words`${flag('twoSided')}: ${bound.id} has no lower end.`,
        'Leave it out, or use a bound that has one, such as kl.',
      );
    const choice = choose(bound, base, candidates);
    const evidence = evidenceOf(choice.inputs);
    const reason = refusal(bound, choice.inputs, evidence);
    if (reason) usage(words`${flag('bound')} ${bound.id} ${reason}.`);
    const value = upperValue(bound, choice.inputs, evidence);
    if (!best || value < best.value) best = { bound, choice, value };
  }
  return best as Winner;
}

/** Every row is at the full δ. */
function tabulate({ inputs, candidates, contenders }: Problem, winner: Winner, listings: Listing[]) {
  const chosen = new Map(contenders.length === 1 ? [[winner.bound, winner.choice.inputs]] : []);
  const inputsFor = (leader: Bound) =>
    chosen.get(leader) ?? (chosen.set(leader, choose(leader, inputs, candidates).inputs).get(leader) as Inputs);
  const table: Pick<Result, 'bounds' | 'skipped'> = { bounds: [], skipped: [] };
  for (const { bound, leader = winner.bound, unfit } of listings) {
    const shared = unfit ? inputs : inputsFor(leader);
    const own =
      candidates && bound.subject !== 'hypothesis' ? { ...shared, n: sizeFor(bound, candidates.hypotheses) } : shared;
    const reason = unfit ?? refusal(bound, own);
    if (reason) table.skipped.push({ id: bound.id, reason: spelt(reason, flagOf) });
    else table.bounds.push(rowOf(bound, own));
  }
  return table;
}

type Lists = Pick<Result, 'hypotheses' | 'posterior' | 'slices' | 'macro'>;

function listChoice({ bound, choice }: Winner, candidates: Candidates): Lists {
  const { names, n, risk } = candidates.hypotheses;
  const { logPrior } = candidates;
  const { masses, hypothesis, inputs } = choice;
  if (masses)
    return {
      posterior: names.map((name, h) => ({ name, risk: risk[h], prior: Math.exp(logPrior[h]), mass: masses[h] })),
    };
  const values = hypothesis?.values ?? [];
  const scratch = { ...inputs };
  const uneven = n.some((count) => count !== n[0]);
  const hypotheses = names.map((name, h) => {
    const entry = { name, risk: risk[h], complexity: 0 - logPrior[h], value: values[h], ...(uneven && { n: n[h] }) };
    return inputs.twoSided ? { ...entry, lower: lowerValue(bound, setHypothesis(scratch, candidates, h)) } : entry;
  });
  if (!candidates.sliced) return { hypotheses };
  const slices = hypotheses.map(({ name, complexity: _, ...entry }, h) => ({ name, n: n[h], ...entry }));
  const order = names.every((name) => plainDecimal(name) !== undefined) ? Number : String;
  slices.sort((one, other) => (order(one.name) < order(other.name) ? -1 : 1));
  return { slices, macro: mean(slices.map(({ value }) => value)) };
}

function partsOf(inputs: Inputs, value: number): Result['parts'] {
  const corrected = inputs.mcDelta === undefined ? inputs.risk : correctedRisk(inputs) * (inputs.maxLoss ?? 1);
  return { risk: inputs.risk, monteCarlo: corrected - inputs.risk, complexity: value - corrected };
}

export function certify(problem: Problem, listings: Listing[]) {
  const { candidates } = problem;
  const winner = bestContender(problem);
  const { bound, choice } = winner;
  const name = choice.hypothesis && candidates?.hypotheses.names[choice.hypothesis.index];
  const whose: Pick<Certificate, 'slice' | 'hypothesis'> = candidates?.sliced ? { slice: name } : { hypothesis: name };
  const row = { ...rowOf(bound, choice.inputs), ...(name !== undefined && whose) };
  const numbers = {
    inputs: choice.inputs,
    ...makeCertificate(bound, choice.inputs, row),
    parts: partsOf(choice.inputs, winner.value),
    ...tabulate(problem, winner, listings),
  };
  return { bound, numbers, lists: candidates && listChoice(winner, candidates) };
}
