/** JSON values that come one at a time: the lines of JSON Lines, or the entries of a long list. */
import type { InputError } from '../../problem/errors.js';
import type { Json } from '../cells.js';
import type { WantedParts } from './wanted-parts.js';

export interface JsonItem {
  value: Json;
  /** The line on which it starts, or 0 where that is not known. */
  line: number;
  /** It holds only the parts that were wanted. */
  skimmed?: true;
  /** Its size in bytes, where all of it was built. */
  size?: number;
  /** The error for the first name that one of its objects repeats. It is not thrown where only other parts are used. */
  repeatedName?: InputError;
}

export interface Items {
  /** The next item, if it is at hand. Where only some parts are wanted, it may lack the others. */
  next(wanted?: WantedParts): JsonItem | undefined;
  /** Brings more items to hand. It gives false if there is nothing left to bring. */
  load(): Promise<boolean>;
}

export function itemsAtHand(items: JsonItem[]): Items {
  let given = 0;
  return { next: () => items[given++], load: async () => false };
}

/** The next `count` items, or as many as there are. */
export async function take(items: Items, count: number): Promise<JsonItem[]> {
  const taken: JsonItem[] = [];
  while (taken.length < count) {
    const item = items.next();
    if (item) taken.push(item);
    else if (!(await items.load())) break;
  }
  return taken;
}
