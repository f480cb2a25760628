/** The words that make a first sentence true of what was read: what exactly is bounded, and on what condition. */
import type { ReadingSummary } from '../problem/reading-summary.js';
import type { Guess, Result } from '../problem/result.js';
import { counted, either, grouped } from '../problem/words.js';

function repeatsPhrase({ rule, tries }: NonNullable<ReadingSummary['repeats']>): string {
  if (rule.startsWith('pass')) return rule;
  if (!tries) return `the ${rule} of each id's tries`;
  const [fewest, most] = tries;
  const count = fewest === most ? grouped(most) : `${grouped(fewest)} to ${grouped(most)}`;
  return `the ${rule} of ${count} ${most === 1 ? 'try' : 'tries'}`;
}

/** ` (losses clipped at 1, the best of 8 tries)`, to follow the name of what is bounded. It is empty for a plain mean. */
export function qualifiersOf(read: ReadingSummary | undefined, ...further: string[]): string {
  const { clippedAt, repeats, filters = [] } = read ?? {};
  const phrases: string[] = [];
  if (clippedAt !== undefined) phrases.push(`losses clipped at ${clippedAt}`);
  if (repeats) phrases.push(repeatsPhrase(repeats));
  phrases.push(...further);
  if (filters.length > 0) phrases.push(`among examples with ${either(filters, 'and')}`);
  return phrases.length > 0 ? ` (${phrases.join(', ')})` : '';
}

/** `, if lower is better`, to end a sentence that rests on a guess of the direction. Otherwise it is empty. */
export function conditionOf(guesses: readonly Guess[] | undefined, read: ReadingSummary | undefined): string {
  if (!guesses?.some(({ id }) => id === 'direction')) return '';
  return `, if ${read?.direction.better ?? 'lower'} is better`;
}

/** The qualifiers of a certificate: those of its reading, and the mean over slices. */
export function resultQualifiers({ read, inputs, slices = [] }: Result): string {
  if (!inputs.macro) return qualifiersOf(read);
  const by = read?.slicedBy ? ` by ${read.slicedBy}` : '';
  return qualifiersOf(read, `the mean over ${counted(slices.length, 'slice')}${by}`);
}
