/** The errors for an id that repeats or is missing, whichever check meets it. */
import { faultAt, flag, type InputError, type Place, placeText, type Text, words } from '../../../problem/errors.js';
import { grouped, quote } from '../../../problem/words.js';
import type { Demands, ReadingFlags } from '../request.js';
import { quoteId } from './ids/arrivals.js';
import { MOST_IDS } from './ids/id-index.js';

/** What to do about rows that share an id. */
export function repeatsRemedy({ outOfBag }: ReadingFlags, { mergeRulesToSuggest }: Demands): Text {
  if (outOfBag) return 'Give each example one row.';
  const rules = mergeRulesToSuggest ?? 'mean, best or worst';
  return words`Rows of one id are no separate examples: ${flag('repeats')} ${rules} makes one of them. If they are separate draws, pass ${flag('repeats')} independent.`;
}

export function repeatedId(id: string, place: Place, earlier: Place, remedy: Text): InputError {
  const fault = `the id ${quoteId(id)} is at ${placeText({ ...earlier, column: undefined })} too.`;
  return faultAt(place, 'ambiguous', fault, remedy);
}

export interface RepeatedPair {
  hypothesis: string;
  id: string;
  place: Place;
  /** Where the pair first stood, or else where its example did. */
  earlier: Place;
  isEarlierThePair: boolean;
}

/** The same error in a long table, where an id repeats only if it comes twice for one hypothesis. */
export function repeatedPair(pair: RepeatedPair, remedy: Text): InputError {
  const first = `${pair.isEarlierThePair ? 'the first is' : 'that example is first'} at ${placeText(pair.earlier)}`;
  const fault = `${quote(pair.hypothesis)} has a second loss on the example ${quoteId(pair.id)}; ${first}.`;
  return faultAt(pair.place, 'ambiguous', fault, remedy);
}

/** `step` is what needs the ids. */
export function lacksIds(place: Place, fault: string, step: Text): InputError {
  const remedy = words`Name the column of ids with ${flag('id')}, and fill it in.`;
  return faultAt(place, 'value', words`${fault}, and ${step} needs one on every row.`, remedy);
}

export function tooManyIds(file: string): InputError {
  const fault = `more than ${grouped(MOST_IDS)} ids would have to be matched, which is the limit.`;
  return faultAt({ file }, 'limit', fault, 'Group or join the rows first, in a database.');
}
