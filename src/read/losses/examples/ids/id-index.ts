/**
 * Numbers ids in the order in which they first appear, and remembers where that was. Whole numbers that count upward
 * cost nothing. Any other id is kept as a fingerprint, in 22 to 32 bytes. Among the most ids that fit, the chance that
 * any two share a fingerprint is below 1e-13.
 */
import { atRow, LOCATION_STEP, type Location, NO_LOCATION } from '../../location.js';
import { type Arrivals, EMPTY_ROW, hasId, type IdTexts, idTextsOf } from './arrivals.js';
import { fingerprint, NOT_WHOLE, wholeId } from './fingerprint.js';
import { IdRuns } from './id-runs.js';

export const MOST_IDS = 60_000_000;

/** Stands in place of a number, for an id that the index has no room for. */
export const INDEX_FULL = -1;
/** Stands in place of a number, for a row that has no id. */
export const NO_ID = -2;

/** A bucket holds an id's number, plus 1, in 26 bits. The other 6 are from its fingerprint, and spare most look-ups. */
const NUMBER_MASK = 2 ** 26 - 1;
const EMPTY_BUCKET = 0;
const PAGE_BITS = 10;
const PAGE_MASK = 2 ** PAGE_BITS - 1;
/** So many ids keep their text for messages, each up to `LONGEST_TEXT` bytes. Later ones are named by their place. */
const MOST_TEXTS = 2 ** 17;
const LONGEST_TEXT = 100;
/** So many ids are looked up together, which lets the processor wait for their buckets at once. */
const AT_ONCE = 128;

const prints = new Int32Array(3 * AT_ONCE);
const wholes = new Float64Array(AT_ONCE);
/** Buckets are copied here only to bring them into the processor's cache. */
const prefetched = new Int32Array(AT_ONCE);

function shortText(ids: IdTexts, row: number): string {
  const start = ids.offsets[row];
  if (ids.offsets[row + 1] - start <= LONGEST_TEXT) return ids.text(row);
  return new TextDecoder().decode(ids.bytes.subarray(start, start + LONGEST_TEXT));
}

/** An arrival whose id the index already had. */
export interface Repeat {
  /** Its index among the arrivals. */
  arrival: number;
  /** The number of its id. */
  number: number;
}

export class IdIndex {
  size = 0;
  private readonly texts: string[] | undefined;
  private readonly runs = new IdRuns();
  private largestWhole = NOT_WHOLE;
  /** By number: the three words of a fingerprint, and a location. Pages are never copied, so growing takes no room. */
  private readonly pages: Int32Array[] = [];
  /** A hash table with open addressing. */
  private buckets = new Int32Array(512);
  private hashedIds = 0;
  private numbers = new Float64Array(0);

  /** `alsoKeeps` lists the numbers of ids that keep their text although they come late. */
  constructor(
    keepsTexts = false,
    private readonly alsoKeeps: number[] = [],
  ) {
    this.texts = keepsTexts ? [] : undefined;
  }

  get isFull(): boolean {
    return this.size >= MOST_IDS;
  }

  /** The number of the i-th arrival's id. It is new if it equals the size before. Each `copy` of an id has its own. */
  add(arrivals: Arrivals, ids: IdTexts, i: number, copy = 0): number {
    const whole = wholeId(ids, arrivals.rows[i]);
    const inRun = copy === 0 && whole !== NOT_WHOLE ? this.addToRuns(whole, arrivals, i) : undefined;
    if (inRun !== undefined) return inRun;
    fingerprint(ids, arrivals.rows[i], whole, copy, prints, 0);
    return this.addToBuckets(0, arrivals, ids, i);
  }

  /**
   * The numbers of all the arrivals' ids, in an array that the next call uses again. It gives undefined where the ids
   * count on from the last, so that all are new.
   */
  addAll(arrivals: Arrivals, ids: IdTexts): Float64Array | undefined {
    const { count, rows } = arrivals;
    if (this.addIfCounting(arrivals, ids)) return undefined;
    if (this.numbers.length < count) this.numbers = new Float64Array(count);
    const { numbers } = this;
    for (let first = 0; first < count; first += AT_ONCE) {
      const length = Math.min(AT_ONCE, count - first);
      for (let k = 0; k < length; k++) {
        const row = rows[first + k];
        wholes[k] = hasId(ids, row) ? wholeId(ids, row) : NO_ID;
        if (wholes[k] !== NO_ID) fingerprint(ids, row, wholes[k], 0, prints, 3 * k);
      }
      const { buckets } = this;
      for (let k = 0; k < length; k++) prefetched[k] = buckets[prints[3 * k] & (buckets.length - 1)];
      for (let k = 0, i = first; k < length; k++, i++) {
        const whole = wholes[k];
        if (whole === NO_ID) numbers[i] = NO_ID;
        else if (whole === NOT_WHOLE) numbers[i] = this.addToBuckets(3 * k, arrivals, ids, i);
        else numbers[i] = this.addToRuns(whole, arrivals, i) ?? this.addToBuckets(3 * k, arrivals, ids, i);
      }
    }
    return numbers;
  }

  /** Adds the arrivals' ids, and gives the first of them that the index already had. */
  addAndFindRepeat(arrivals: Arrivals, ids: IdTexts): Repeat | undefined {
    let nextNew = this.size;
    const numbers = this.addAll(arrivals, ids);
    if (!numbers) return undefined;
    for (let arrival = 0; arrival < arrivals.count; arrival++) {
      const number = numbers[arrival];
      if (number === nextNew) nextNew++;
      else if (number !== NO_ID && number !== INDEX_FULL) return { arrival, number };
    }
    return undefined;
  }

  /** The number of the id in this row, if the index has it. */
  find(ids: IdTexts, row: number): number | undefined {
    const whole = wholeId(ids, row);
    const inRun = whole === NOT_WHOLE ? undefined : this.runs.numberOf(whole);
    if (inRun !== undefined) return inRun;
    fingerprint(ids, row, whole, 0, prints, 0);
    const entry = this.buckets[this.bucketOf(0)];
    return entry === EMPTY_BUCKET ? undefined : (entry & NUMBER_MASK) - 1;
  }

  has(id: string): boolean {
    return this.find(idTextsOf([id]), 0) !== undefined;
  }

  locationOf(number: number): Location {
    return this.runs.entry(number)?.location ?? this.pages[number >>> PAGE_BITS][4 * (number & PAGE_MASK) + 3] >>> 0;
  }

  textOf(number: number): string | undefined {
    return this.runs.entry(number)?.id.toString() ?? this.texts?.[number];
  }

  /** Takes all the arrivals as one run, if each id is the last plus 1 and stands on the next line or row. */
  private addIfCounting(arrivals: Arrivals, ids: IdTexts): boolean {
    const { count, rows } = arrivals;
    if (count < 2 || rows[0] === EMPTY_ROW) return false;
    const firstId = wholeId(ids, rows[0]);
    const location = arrivals.location(0);
    const areAdjacent =
      arrivals.location(1) === location + LOCATION_STEP &&
      arrivals.location(count - 1) === location + (count - 1) * LOCATION_STEP;
    if (firstId <= this.largestWhole || !areAdjacent) return false;
    for (let i = 1; i < count; i++) if (rows[i] === EMPTY_ROW || wholeId(ids, rows[i]) !== firstId + i) return false;
    if (!this.runs.add(firstId, this.size, location, count, LOCATION_STEP)) return false;
    this.largestWhole = firstId + count - 1;
    this.size += count;
    return true;
  }

  /** The number of a whole id that a run holds or can take. Any other must go into the buckets. */
  private addToRuns(whole: number, arrivals: Arrivals, i: number): number | undefined {
    if (whole <= this.largestWhole) return this.runs.numberOf(whole);
    this.largestWhole = whole;
    const location = this.runs.isCrowded ? atRow(arrivals.position(i) + 1) : arrivals.location(i);
    return this.runs.add(whole, this.size, location) ? this.size++ : undefined;
  }

  /** The number of the id whose fingerprint starts at `prints[print]`. */
  private addToBuckets(print: number, arrivals: Arrivals, ids: IdTexts, i: number): number {
    const bucket = this.bucketOf(print);
    const entry = this.buckets[bucket];
    if (entry !== EMPTY_BUCKET) return (entry & NUMBER_MASK) - 1;
    const { size } = this;
    if (size >= MOST_IDS) return INDEX_FULL;
    if (this.texts && (size < MOST_TEXTS || this.alsoKeeps.includes(size)))
      this.texts[size] = shortText(ids, arrivals.rows[i]);
    this.pages[size >>> PAGE_BITS] ??= new Int32Array(4 << PAGE_BITS);
    const page = this.pages[size >>> PAGE_BITS];
    const at = 4 * (size & PAGE_MASK);
    page[at] = prints[print];
    page[at + 1] = prints[print + 1];
    page[at + 2] = prints[print + 2];
    page[at + 3] = arrivals.location(i);
    this.buckets[bucket] = (prints[print + 1] & ~NUMBER_MASK) | (size + 1);
    this.hashedIds++;
    if (4 * this.hashedIds > 3 * this.buckets.length) this.grow();
    return this.size++;
  }

  /** The bucket that holds this fingerprint, or else the empty one where it belongs. */
  private bucketOf(print: number): number {
    const { buckets, pages } = this;
    const mask = buckets.length - 1;
    const tag = prints[print + 1];
    for (let bucket = prints[print] & mask; ; bucket = (bucket + 1) & mask) {
      const entry = buckets[bucket];
      if (entry === EMPTY_BUCKET) return bucket;
      if ((entry ^ tag) & ~NUMBER_MASK) continue;
      const number = (entry & NUMBER_MASK) - 1;
      const page = pages[number >>> PAGE_BITS];
      const at = 4 * (number & PAGE_MASK);
      if (page[at] === prints[print] && page[at + 1] === tag && page[at + 2] === prints[print + 2]) return bucket;
    }
  }

  /** While the table is small, a few large steps save more time than they cost room. */
  private grow(): void {
    const buckets = new Int32Array(this.buckets.length * (this.buckets.length < 2 ** 20 ? 16 : 2));
    const mask = buckets.length - 1;
    this.pages.forEach((page, pageNumber) => {
      for (let at = 0; at < page.length; at += 4) prefetched[0] ^= buckets[page[at] & mask];
      for (let at = 0; at < page.length; at += 4) {
        if (page[at + 3] === NO_LOCATION) continue;
        let bucket = page[at] & mask;
        while (buckets[bucket] !== EMPTY_BUCKET) bucket = (bucket + 1) & mask;
        buckets[bucket] = (page[at + 1] & ~NUMBER_MASK) | ((pageNumber << PAGE_BITS) + (at >> 2) + 1);
      }
    });
    this.buckets = buckets;
  }
}
