/**
 * Numbers ids in the order in which they first appear, and remembers where that was. Whole numbers that count upward
 * cost nothing. Any other id is kept as a fingerprint, in 22 to 32 bytes: among the most that fit, the chance that any
 * two share one is below 1e-13.
 */
import type { Keys } from '../../formats/batch.js';
import { fingerprint, wholeId } from './fingerprint.js';
import { IdRuns } from './id-runs.js';
import { type Entrants, hasId, MOST_IDS } from './ids.js';

/** In place of a number: there is no room for the id, or the row has none. */
export const FULL = -1;
export const NO_ID = -2;

/** A slot holds an id's number, plus 1, in 26 bits. The other 6 are from its fingerprint, and spare most look-ups. */
const NUMBER_MASK = 2 ** 26 - 1;
const PAGE_BITS = 10;
const PAGE_MASK = 2 ** PAGE_BITS - 1;
/** So many ids keep their text for messages. Later ones are named by their place. */
const MOST_TEXTS = 2 ** 17;
/** So many ids are looked up together, which lets the processor wait for their slots at once. */
const AT_ONCE = 128;

const prints = new Int32Array(3 * AT_ONCE);
const wholes = new Float64Array(AT_ONCE);
const fetched = new Int32Array(AT_ONCE);

export class IdIndex {
  size = 0;
  private readonly texts: string[] | undefined;
  private readonly runs = new IdRuns();
  /** The largest whole number so far. */
  private largest = -1;
  /** By number: three words of the fingerprint, and the spot. Pages are never copied, so growth needs no more room. */
  private readonly pages: Int32Array[] = [];
  private slots = new Int32Array(512);
  private hashed = 0;
  private numbers = new Float64Array(0);

  /** `also` are the numbers of later ids that keep their text. */
  constructor(
    keepsTexts = false,
    private readonly also: number[] = [],
  ) {
    this.texts = keepsTexts ? [] : undefined;
  }

  /** The number of the i-th entrant's id, which is new if it equals the size before. Each `copy` of an id has its own. */
  add(entrants: Entrants, ids: Keys, i: number, copy = 0): number {
    const whole = wholeId(ids, entrants.rows[i]);
    const counted = copy === 0 && whole >= 0 ? this.inRuns(whole, entrants, i) : -1;
    if (counted >= 0) return counted;
    fingerprint(ids, entrants.rows[i], whole, copy, prints, 0);
    return this.inSlots(0, entrants, ids, i);
  }

  /** The same for all the entrants, until the next call; undefined where they count on from the last, and so are new. */
  addAll(entrants: Entrants, ids: Keys): Float64Array | undefined {
    const { count, rows } = entrants;
    if (this.countsOn(entrants, ids)) return undefined;
    if (this.numbers.length < count) this.numbers = new Float64Array(count);
    const { numbers } = this;
    for (let first = 0; first < count; first += AT_ONCE) {
      const length = Math.min(AT_ONCE, count - first);
      for (let k = 0; k < length; k++) {
        const row = rows[first + k];
        wholes[k] = hasId(ids, row) ? wholeId(ids, row) : NO_ID;
        if (wholes[k] !== NO_ID) fingerprint(ids, row, wholes[k], 0, prints, 3 * k);
      }
      const { slots } = this;
      for (let k = 0; k < length; k++) fetched[k] = slots[prints[3 * k] & (slots.length - 1)];
      for (let k = 0, i = first; k < length; k++, i++) {
        const counted = wholes[k] >= 0 ? this.inRuns(wholes[k], entrants, i) : wholes[k];
        numbers[i] = counted === -1 ? this.inSlots(3 * k, entrants, ids, i) : counted;
      }
    }
    return numbers;
  }

  /** The number of the id in this row; negative if it has none. */
  find(ids: Keys, row: number): number {
    const whole = wholeId(ids, row);
    fingerprint(ids, row, whole, 0, prints, 0);
    return Math.max(this.runs.numberOf(whole), this.search(0));
  }

  spotOf(number: number): number {
    return this.runs.at(number)?.spot ?? this.pages[number >>> PAGE_BITS][4 * (number & PAGE_MASK) + 3];
  }

  textOf(number: number): string | undefined {
    return this.runs.at(number)?.id.toString() ?? this.texts?.[number];
  }

  /** Takes the entrants at one stroke if each is the last plus 1, on the next line or row. */
  private countsOn(entrants: Entrants, ids: Keys): boolean {
    const { count, rows } = entrants;
    if (count < 2 || rows[0] < 0) return false;
    const [first, spot, step] = [wholeId(ids, rows[0]), entrants.spot(0), entrants.spot(1) - entrants.spot(0)];
    if (first <= this.largest || Math.abs(step) !== 1 || entrants.spot(count - 1) !== spot + (count - 1) * step)
      return false;
    for (let i = 1; i < count; i++) if (rows[i] < 0 || wholeId(ids, rows[i]) !== first + i) return false;
    if (!this.runs.add(first, this.size, spot, count, step)) return false;
    this.largest = first + count - 1;
    this.size += count;
    return true;
  }

  private inRuns(whole: number, entrants: Entrants, i: number): number {
    if (whole <= this.largest) return this.runs.numberOf(whole);
    this.largest = whole;
    const spot = this.runs.crowded ? -entrants.position(i) - 1 : entrants.spot(i);
    return this.runs.add(whole, this.size, spot) ? this.size++ : -1;
  }

  private inSlots(print: number, entrants: Entrants, ids: Keys, i: number): number {
    const found = this.search(print);
    if (found >= 0) return found;
    const { size } = this;
    if (size >= MOST_IDS) return FULL;
    if (this.texts && (size < MOST_TEXTS || this.also.includes(size))) {
      const start = ids.offsets[entrants.rows[i]];
      this.texts[size] = ids.bytes.toString('utf8', start, Math.min(ids.offsets[entrants.rows[i] + 1], start + 100));
    }
    this.pages[size >>> PAGE_BITS] ??= new Int32Array(4 << PAGE_BITS);
    const page = this.pages[size >>> PAGE_BITS];
    const at = 4 * (size & PAGE_MASK);
    page[at] = prints[print];
    page[at + 1] = prints[print + 1];
    page[at + 2] = prints[print + 2];
    page[at + 3] = entrants.spot(i);
    this.slots[~found] = (prints[print + 1] & ~NUMBER_MASK) | (size + 1);
    if (4 * ++this.hashed > 3 * this.slots.length) this.grow();
    return this.size++;
  }

  /** The number that has this fingerprint, or else the complement of the slot where it belongs. */
  private search(print: number): number {
    const { slots, pages } = this;
    const mask = slots.length - 1;
    const tag = prints[print + 1];
    for (let slot = prints[print] & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot];
      if (entry === 0) return ~slot;
      if ((entry ^ tag) & ~NUMBER_MASK) continue;
      const number = (entry & NUMBER_MASK) - 1;
      const page = pages[number >>> PAGE_BITS];
      const at = 4 * (number & PAGE_MASK);
      if (page[at] === prints[print] && page[at + 1] === tag && page[at + 2] === prints[print + 2]) return number;
    }
  }

  /** While the table is small, few large steps save more time than they cost room. */
  private grow(): void {
    const slots = new Int32Array(this.slots.length * (this.slots.length < 2 ** 20 ? 16 : 2));
    const mask = slots.length - 1;
    this.pages.forEach((page, index) => {
      for (let at = 0; at < page.length; at += 4) fetched[0] ^= slots[page[at] & mask];
      for (let at = 0; at < page.length; at += 4) {
        if (page[at + 3] === 0) continue;
        let slot = page[at] & mask;
        while (slots[slot] !== 0) slot = (slot + 1) & mask;
        slots[slot] = (page[at + 1] & ~NUMBER_MASK) | ((index << PAGE_BITS) + (at >> 2) + 1);
      }
    });
    this.slots = slots;
  }
}

/** Adds the entrants' ids, and gives the first that was there before: or else FULL, or NO_ID if all are new. */
export function firstOld(index: IdIndex, entrants: Entrants, ids: Keys): { at: number; number: number } {
  let next = index.size;
  const numbers = index.addAll(entrants, ids);
  let number = NO_ID;
  for (let at = 0; numbers && at < entrants.count; at++) {
    if (numbers[at] === next) next++;
    else if (numbers[at] >= 0) return { at, number: numbers[at] };
    else if (numbers[at] === FULL) number = FULL;
  }
  return { at: 0, number };
}
