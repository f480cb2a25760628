/** Sets the numbers that a saved result states against those that its inputs support. */

import { exceeds } from '../numeric/outward.js';
import type { StatedBudgetEntry, StatedGate } from '../problem/claim.js';
import { mismatch } from '../problem/errors.js';
import { SAVE_AGAIN } from '../problem/saved.js';
import { quote } from '../problem/words.js';

/** Whether `one` is above `other` by more than the margins. `cancelled` is the size of any terms that cancelled in them. */
export function isClearlyAbove(one: number, other: number, cancelled = 0): boolean {
  const shift = Math.abs(cancelled) + 2 * Math.max(0, -other);
  return exceeds(one + shift, other + shift, true);
}

export class Audit {
  /** The first statement that the inputs do not support, as a clause. */
  fault: string | undefined;
  /** The fields that the file has too little to recompute. */
  readonly unchecked = new Set<string>();

  fail(fault: string): void {
    this.fault ??= fault;
  }

  private unsupported(what: string, stated: number, supported: number): void {
    this.fail(`${what} is ${stated}, and the inputs support ${supported}`);
  }

  /** For a number that is safe when it is too large, such as an upper end. One that is not stated holds. */
  atLeast(what: string, stated: number | undefined, supported: number, cancelled?: number): void {
    if (stated !== undefined && isClearlyAbove(supported, stated, cancelled)) this.unsupported(what, stated, supported);
  }

  /** For a number that is safe when it is too small, such as a lower end. */
  atMost(what: string, stated: number | undefined, supported: number, cancelled?: number): void {
    if (stated !== undefined && isClearlyAbove(stated, supported, cancelled)) this.unsupported(what, stated, supported);
  }

  /** For a number that has no safe side. */
  equal(what: string, stated: number | undefined, supported: number, cancelled?: number): void {
    this.atLeast(what, stated, supported, cancelled);
    this.atMost(what, stated, supported, cancelled);
  }

  /** A confidence comes from typed decimals, and has no margin. */
  confidence(stated: number | undefined, supported: number): void {
    if (stated !== undefined && stated > supported) this.fail(`its confidence is ${stated}, and δ allows ${supported}`);
  }

  gatePassed({ limit, passed, verdict }: StatedGate, isBeyond: (limit: number) => boolean): void {
    if ((passed || verdict === 'passed') && isBeyond(limit))
      this.fail(`its gate is said to have passed, and the certificate is above the limit of ${limit}`);
  }
}

type Described = { id: string; subject?: string; family?: string };

/** These say what a number is about, so with others the result would be about something else. */
export function requireSameSubject(stated: Described, supported: Described): void {
  for (const key of ['subject', 'family'] as const) {
    const word = stated[key];
    if (word !== undefined && word !== supported[key])
      mismatch(`the ${key} of ${stated.id} is ${quote(word)}, and its inputs give "${supported[key]}".`, SAVE_AGAIN);
  }
}

function budgetText(budget: StatedBudgetEntry[]): string {
  const entries = budget.map(({ id, delta, splits = [] }) => {
    const shares = splits.map((split) => ` / ${Number(split.ways.toPrecision(12))} (${split.id})`);
    return `${id}: ${delta}${shares.join('')}`;
  });
  return entries.join('; ');
}

export function requireSameBudget(stated: StatedBudgetEntry[] | undefined, supported: StatedBudgetEntry[]): void {
  if (stated && budgetText(stated) !== budgetText(supported))
    mismatch(`its budget is ${quote(budgetText(stated))}, and its inputs give "${budgetText(supported)}".`, SAVE_AGAIN);
}
