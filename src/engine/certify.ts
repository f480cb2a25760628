/** A problem in, a certificate and the rows beside it out. */
import type { Bound } from '../bounds/bound.js';
import { flag, spelt, type Text, usage, words } from '../problem/errors.js';
import type { Candidates } from '../problem/problem.js';
import type { Certificate, Inputs, Result, Row } from '../problem/result.js';
import { flagOf } from '../problem/vocabulary.js';
import { type Choice, choose, sizeFor } from './choose.js';
import { correctedRisk } from './estimate.js';
import { evidenceOf, refusal, rowOf, upperValue } from './evaluate.js';
import { makeCertificate } from './ledger.js';
import { listChoice } from './lists.js';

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
  for (const { bound, leader, unfit } of listings) {
    const shared = unfit ? inputs : inputsFor(leader ?? winner.bound);
    const own =
      candidates && bound.subject !== 'hypothesis' ? { ...shared, n: sizeFor(bound, candidates.hypotheses) } : shared;
    const reason = unfit ?? refusal(bound, own);
    if (reason) table.skipped.push({ id: bound.id, reason: spelt(reason, flagOf) });
    else if (!candidates || (own.n === shared.n && shared === winner.choice.inputs && !leader))
      table.bounds.push(rowOf(bound, own));
    // So that `check` can recompute a row that rests on another choice.
    else table.bounds.push({ ...rowOf(bound, own), inputs: own });
  }
  return table;
}

function partsOf(inputs: Inputs, { risk, value }: Row): Result['parts'] {
  const corrected = inputs.mcDelta === undefined ? risk : correctedRisk(inputs) * (inputs.maxLoss ?? 1);
  return { risk, monteCarlo: corrected - risk, complexity: value - corrected };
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
    parts: partsOf(choice.inputs, row),
    ...tabulate(problem, winner, listings),
  };
  return { bound, numbers, lists: candidates && listChoice(bound, choice, candidates) };
}
