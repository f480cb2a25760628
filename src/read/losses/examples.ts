/** Says which example each row is: checks that no id repeats, or gives rows of one id, in any file, one number. */

import type { Keys } from '../../formats/batch.js';
import { withRoom } from '../../numeric/sums.js';
import { faultAt, flag, InputError, type Place, placeText, words } from '../../problem/errors.js';
import { counted, grouped, quote } from '../../problem/words.js';
import { FULL, firstOld, IdIndex } from './id-index.js';
import { type Entrants, hasId, MOST_IDS, Numbering, quoteId, repeatedId, type Source, tooManyIds } from './ids.js';
import type { Job } from './job.js';
import { LooseIds } from './loose-ids.js';
import { Seen } from './seen.js';

/** What is kept of a file while it is read. */
interface Current {
  source: Source;
  slots: number;
  /** The size of the index when the file began. */
  start: number;
  numbering: Numbering;
  /** Its rows are numbered by their ids, and not by their order. */
  byId: boolean;
  seen: Seen;
  /** The slot of `numbers[0]`. */
  base: number;
  numbers: Uint32Array;
  /** A repeat of an earlier shard's id, which is none if each shard only numbers its rows. */
  held?: InputError;
  hasBlank?: boolean;
}

export class Examples {
  /** What the first file's ids are called. */
  id: string | undefined;
  /** The examples of the first file, or of all shards. */
  count = 0;
  /** The numbers of the ids that a message could name only by their place. */
  readonly unspelt: number[] = [];
  private readonly joins: boolean;
  private index = new IdIndex();
  private readonly loose: LooseIds;
  /** The files whose ids are in the index. */
  private files: Pick<Current, 'source' | 'start' | 'numbering'>[] = [];
  /** Whether the ids of all but the last of them only number their rows. */
  private earlierNumber = true;
  private file: Current | undefined;
  /** The slots of earlier shards. */
  private before = 0;
  /** In a join, the number of ids that each file must have. */
  private joined = 0;

  constructor(private readonly job: Job) {
    this.loose = new LooseIds(job.remarks);
    this.joins = job.beside && job.purpose.paired !== undefined;
  }

  begin(source: Source): void {
    const { joins } = this;
    const { reading, purpose, groups } = this.job;
    if (groups && !source.id) throw this.lacksIds({ file: source.name }, 'no column is known to hold an id');
    if (this.files.length === 0 || !(reading.shards || joins)) {
      this.index = new IdIndex(joins || (groups && purpose.paired === 'difference'), purpose.spell);
      this.files = [];
    }
    if (!reading.repeats && this.before === 0) this.loose.restart();
    const byId = groups || (joins && source.id !== undefined);
    const known = { source, start: this.index.size, numbering: new Numbering() };
    this.file = { ...known, slots: 0, byId, seen: new Seen(), base: 0, numbers: new Uint32Array(0) };
    if (source.id && this.files.length > 0) this.earlierNumber = this.allNumber;
    if (source.id) this.files.push(known);
    else if (joins) this.job.remarks.assumeSameOrder();
    if (this.count === 0) this.id = source.id;
  }

  introduce(entrants: Entrants): void {
    const file = this.file as Current;
    const { source, numbering } = file;
    const { ids, count } = entrants;
    const { shards, repeats } = this.job.reading;
    if (ids && source.id) {
      if ((shards && !source.sharesIds) || this.joins) numbering.follow(entrants, ids, file.slots);
      if (file.slots === 0 && count > 1 && this.numbersOtherwise(file)) file.byId = false;
      if (file.byId) this.number(file, entrants, ids);
      else if (!this.joins && !repeats && (shards || !source.distinct)) this.check(file, entrants, ids);
    } else if (ids && source.loose) {
      if (this.joins && file.slots === 0) this.loose.compareOrder(source, entrants, ids);
      this.loose.watch(source, entrants, ids);
    }
    file.slots += count;
  }

  /** The numbers of the examples in these slots, which are `rows` in order from the first, or listed. */
  numbersOf(slots: number | Uint32Array, rows: number): number | Uint32Array {
    const { byId, numbers, base } = this.file as Current;
    const { before } = this;
    if (typeof slots === 'number') return byId ? numbers.subarray(slots - base, slots - base + rows) : before + slots;
    return byId || before > 0 ? slots.map((slot) => (byId ? numbers[slot - base] : before + slot)) : slots;
  }

  /** The number of the file's examples; undefined if it had none to introduce. */
  end(): number | undefined {
    const { file } = this;
    const { shards } = this.job.reading;
    this.file = undefined;
    if (!file) return undefined;
    if (file.slots === 0 && file.source.id) this.files.pop();
    if (this.joins && file.source.id && file.slots > 0) this.endJoin(file);
    if (shards) this.before += file.slots;
    if (file.held || (shards && file.byId && file.start > 0 && this.allNumber))
      this.job.remarks.note(
        'numbered-shards',
        `Each shard's ${file.source.id} only numbers its rows, and equal numbers were taken for ${file.held ? 'different examples. If they are the same, pass --repeats.' : 'the same example.'}`,
      );
    const size = file.byId ? file.seen.count : file.slots;
    if (shards) this.count = file.byId ? this.index.size : this.before;
    else this.count ||= size;
    return size;
  }

  /** `the id "q7" (a.csv:9)` */
  describe(number: number): string {
    const [text, place] = [this.index.textOf(number), placeText({ ...this.placeOf(number), column: undefined })];
    if (text === undefined) this.unspelt.push(number);
    return text === undefined ? `the id at ${place}` : `the id ${quoteId(text)} (${place})`;
  }

  private placeOf(number: number): Place {
    const { source } = this.files.findLast(({ start }) => start <= number) ?? this.files[0];
    return source.placeOf(this.index.spotOf(number));
  }

  private get allNumber(): boolean {
    return this.earlierNumber && this.files.at(-1)?.numbering.base !== undefined;
  }

  /** Whether rows may pair by position although the files have ids. */
  private get lenient(): boolean {
    return this.joins && this.job.purpose.paired === 'vote' && !this.job.reading.id;
  }

  /** Whether the file numbers its rows from 1 where the first did from 0, or the other way round. */
  private numbersOtherwise({ numbering }: Current): boolean {
    const first = this.files[0].numbering.base;
    return this.lenient && first !== undefined && numbering.base !== undefined && numbering.base !== first;
  }

  private lacksIds(place: Place, fault: string): InputError {
    const need = this.job.groups ? words`${flag('repeats')} ${this.job.reading.repeats ?? ''}` : 'pairing the files';
    const remedy = words`Name the column of ids with ${flag('id')}, and fill it in.`;
    return faultAt(place, 'value', words`${fault}, and ${need} needs one on every row.`, remedy);
  }

  private check(file: Current, entrants: Entrants, ids: Keys): void {
    const { index } = this;
    const { source } = file;
    const excused = this.allNumber;
    if (file.held && !excused) throw file.held;
    const { size } = index;
    const old = firstOld(index, entrants, ids);
    if (index.size - size < entrants.count && !file.hasBlank) this.noteBlank(file, entrants, ids);
    if (old.number === FULL) {
      const text = `No id repeats among those after the first ${grouped(MOST_IDS)}, where the check stopped.`;
      this.job.remarks.assume('ids-unchecked', text);
    }
    if (old.number < 0) return;
    const [place, earlier] = [source.placeOf(entrants.spot(old.at)), this.placeOf(old.number)];
    file.held ??= repeatedId(ids.text(entrants.rows[old.at]), place, earlier, this.job.purpose, source.advice);
    if (!excused) throw file.held;
  }

  /** A merged cell has its text in the first of its rows alone, and pandas merges those of an index that repeats. */
  private noteBlank(file: Current, entrants: Entrants, ids: Keys): void {
    let at = 0;
    while (at < entrants.count && (entrants.rows[at] < 0 || hasId(ids, entrants.rows[at]))) at++;
    if (at === entrants.count) return;
    file.hasBlank = true;
    const text = `${placeText(file.source.placeOf(entrants.spot(at)))}: the id is empty, and each such row counts as a new example. If it has the id above it, as in merged cells, fill that in and pass --repeats.`;
    this.job.remarks.note('empty-ids', text);
  }

  private number(file: Current, entrants: Entrants, ids: Keys): void {
    const { index, joined } = this;
    const { source, seen } = file;
    const { repeats } = this.job.reading;
    const { size } = index;
    const numbers = repeats === 'independent' ? undefined : index.addAll(entrants, ids);
    if (source.streams) file.base = file.slots;
    file.numbers = withRoom(file.numbers, file.slots - file.base + entrants.count);
    for (let i = 0; i < entrants.count; i++) {
      const row = entrants.rows[i];
      const spot = entrants.spot(i);
      if (!hasId(ids, row)) throw this.lacksIds(source.placeOf(spot), 'this row has no id');
      let number = repeats === 'independent' ? index.add(entrants, ids, i) : numbers ? numbers[i] : size + i;
      if (!repeats && seen.has(number)) {
        const earlier = seen.spotOf(number) || index.spotOf(number);
        throw repeatedId(ids.text(row), source.placeOf(spot), source.placeOf(earlier), this.job.purpose, source.advice);
      }
      if (repeats === 'independent' && seen.has(number)) {
        this.job.remarks.assumeSameOrder('Rows that share an id come in the same order in each file.');
        number = index.add(entrants, ids, i, seen.repeat(number));
      }
      if (number < 0) throw tooManyIds({ file: source.name });
      if (!seen.has(number)) seen.add(number, repeats || number >= file.start ? 0 : spot);
      // A file that shares no id with the others has new numbers in its own order, which then wrap round to positions.
      file.numbers[file.slots - file.base + i] = joined && this.lenient ? number % joined : number;
    }
  }

  private endJoin({ source, seen, start, byId, numbering }: Current): void {
    const { joined, index } = this;
    if (!byId && numbering.base === undefined) {
      const fault = 'its ids began by numbering its rows, and then did not.';
      throw faultAt({ file: source.name }, 'ambiguous', fault, words`To join the files by them, pass ${flag('id')}.`);
    }
    const disjoint = index.size - start === seen.count;
    if (!joined) this.joined = seen.count;
    else if (!byId || (this.lenient && (disjoint || this.allNumber))) this.job.remarks.assumeSameOrder();
    if (!joined || !byId || (this.lenient && disjoint)) return;
    let first = 0;
    while (first < start && !seen.has(first)) first++;
    const from = first < start ? first - (first % joined) : 0;
    const [lacks, strays] = [0, 1].map(() => ({ count: 0, first: 0 }));
    for (let number = 0; number < index.size; number++) {
      const expected = number >= from && number < from + joined;
      const odd = expected === seen.has(number) ? undefined : expected ? lacks : strays;
      if (odd && odd.count++ === 0) odd.first = number;
    }
    const other = this.placeOf(from).file;
    const faults = [
      lacks.count > 0 &&
        `${source.name} lacks ${counted(lacks.count, 'id')} of ${other}, such as ${this.describe(lacks.first)}.`,
      strays.count > 0 &&
        `${other} lacks ${counted(strays.count, 'id')} of ${source.name}, such as ${this.describe(strays.first)}.`,
    ].filter(Boolean);
    const remedy =
      disjoint && source.id !== this.id
        ? words`Their ids were taken from ${quote(this.id ?? '')} and ${quote(source.id ?? '')}. If both files have one of these, name it with ${flag('id')}.`
        : 'Score each model on the same examples: leaving some out could bias the result.';
    if (faults.length > 0) throw new InputError('mismatch', faults.join(' '), { remedy });
  }
}
