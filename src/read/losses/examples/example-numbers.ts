/**
 * Gives every example a number that holds across all files. A file's examples are first counted in the order in which
 * they arrive, as its slots. Where rows are merged or files are joined, each slot then takes the number of its id.
 * Otherwise the slots are the numbers, and the ids are only checked for repeats.
 */
import { withRoom } from '../../../numeric/sums.js';
import { faultAt, flag, InputError, type Place, placeText, type Text, words } from '../../../problem/errors.js';
import { mergeRuleOf, type RepeatRule } from '../../../problem/fields/reading.js';
import * as remark from '../../../problem/remarks/reading.js';
import { counted, quote } from '../../../problem/words.js';
import { type Location, NO_LOCATION } from '../location.js';
import type { RemarkCollector } from '../remarks.js';
import { type Arrivals, EMPTY_ROW, hasId, type IdTexts, quoteId } from './ids/arrivals.js';
import { IdIndex, INDEX_FULL, MOST_IDS } from './ids/id-index.js';
import { IdSpan, RowNumbering } from './ids/row-numbering.js';
import { SeenExamples } from './ids/seen-examples.js';
import { lacksIds, repeatedId, tooManyIds } from './repeated-ids.js';

export interface NumberingRules {
  repeats?: RepeatRule;
  /** The files are more examples of the same hypotheses. */
  shards?: boolean;
  /** The files hold different hypotheses, whose rows must be paired. */
  joinsFiles?: boolean;
  /** In a join, files whose ids have nothing in common, or only number their rows, are paired by position. */
  mayPairByPosition?: boolean;
  /** The user named the id. */
  idIsFlagged?: boolean;
  /** A later error may have to name an id, so the index keeps the texts of the first ones. */
  keepsTexts?: boolean;
  /** The numbers of further ids whose text to keep. */
  idsToKeep?: number[];
}

/** A file of examples, or a program's arrays. */
export interface ExampleSource {
  name: string;
  /** The titles of the columns that make the id. It is empty where there are no ids. */
  idColumns: string[];
  /** How `--id` would name those columns, if not by their titles. */
  idFlagValues?: string[];
  placeAt(location: Location): Place;
  /** The losses of an example come right after it arrives, and never later. */
  streams?: boolean;
  /** It is known already that no id repeats within the file. */
  hasDistinctIds?: boolean;
  /** An id means the same example in every shard, even where each shard counts from 0. */
  idsHoldAcrossShards?: boolean;
  /** What to do about an id that repeats. */
  repeatRemedy: Text;
}

interface IndexedFile {
  source: ExampleSource;
  /** The size of the index when the file began. */
  firstNumber: number;
  numbering: RowNumbering;
}

interface NumberedFile extends IndexedFile {
  slots: number;
  /** Its slots take the numbers of their ids. */
  isNumberedById: boolean;
  seen: SeenExamples;
  span: IdSpan;
  /** The number of each slot, from `firstKeptSlot` on. */
  numbers: Uint32Array;
  firstKeptSlot: number;
  /** The error for an id of an earlier shard. It is not thrown while every shard's ids only number its rows. */
  heldError?: InputError;
  hasEmptyId?: boolean;
}

const idTitleOf = ({ idColumns }: ExampleSource) => (idColumns.length > 0 ? idColumns.join(' and ') : undefined);

export class ExampleNumbers {
  /** What the first file's ids are called. */
  idTitle: string | undefined;
  /** The number of examples in the first file, or in all shards together. */
  count = 0;
  /** The numbers of the ids that an error could name only by their place. */
  readonly idsWithoutText: number[] = [];
  private readonly mergesRows: boolean;
  private index = new IdIndex();
  /** The files whose ids are in the index. */
  private files: IndexedFile[] = [];
  private file: NumberedFile | undefined;
  /** The ids of every earlier file in the index number its rows in order. */
  private earlierFilesNumberRows = true;
  /** The ids of every earlier shard number its examples, in any order and with any repeats. */
  private earlierShardsNumberExamples = true;
  private slotsOfEarlierShards = 0;
  /** In a join, the number of examples that each file must have. It is 0 until a file with ids has ended. */
  private joinedExamples = 0;

  constructor(
    private readonly rules: NumberingRules,
    private readonly remarks: RemarkCollector,
  ) {
    this.mergesRows = mergeRuleOf(rules.repeats) !== undefined;
  }

  beginFile(source: ExampleSource): void {
    const { shards, joinsFiles = false, keepsTexts, idsToKeep } = this.rules;
    const hasIds = source.idColumns.length > 0;
    if (this.mergesRows && !hasIds) throw this.lacksIds({ file: source.name }, 'no column is known to hold an id');
    if (this.files.length === 0 || !(shards || joinsFiles)) {
      this.index = new IdIndex(keepsTexts, idsToKeep);
      this.files = [];
    }
    const indexed = { source, firstNumber: this.index.size, numbering: new RowNumbering() };
    this.file = {
      ...indexed,
      slots: 0,
      isNumberedById: this.mergesRows || (joinsFiles && hasIds),
      seen: new SeenExamples(),
      span: new IdSpan(),
      numbers: new Uint32Array(0),
      firstKeptSlot: 0,
    };
    if (hasIds && this.files.length > 0) this.earlierFilesNumberRows = this.allFilesNumberRows;
    if (hasIds) this.files.push(indexed);
    else if (joinsFiles) this.remarks.assume(remark.sameOrder());
    if (this.count === 0) this.idTitle = idTitleOf(source);
  }

  /** Gives the next slots of the current file to these examples. */
  introduce(arrivals: Arrivals): void {
    const file = this.file as NumberedFile;
    const { source } = file;
    const { ids, count } = arrivals;
    const { shards, joinsFiles, repeats } = this.rules;
    if (ids && source.idColumns.length > 0) {
      if (joinsFiles || (shards && !source.idsHoldAcrossShards)) file.numbering.follow(arrivals, ids, file.slots);
      if (file.slots === 0 && count > 1 && this.numbersFromOtherStart(file)) file.isNumberedById = false;
      if (file.isNumberedById) this.numberById(file, arrivals, ids);
      else if (!joinsFiles && !repeats && (shards || !source.hasDistinctIds)) this.refuseRepeats(file, arrivals, ids);
    }
    file.slots += count;
  }

  /** The numbers of the examples in these slots: `rows` of them in order from the first, or as listed. */
  numbersOf(slots: number | Uint32Array, rows: number): number | Uint32Array {
    const { isNumberedById, numbers, firstKeptSlot } = this.file as NumberedFile;
    const offset = this.slotsOfEarlierShards;
    if (typeof slots === 'number')
      return isNumberedById ? numbers.subarray(slots - firstKeptSlot, slots - firstKeptSlot + rows) : offset + slots;
    if (isNumberedById) return slots.map((slot) => numbers[slot - firstKeptSlot]);
    return offset > 0 ? slots.map((slot) => offset + slot) : slots;
  }

  /** Gives the number of examples in the file. */
  endFile(): number {
    const file = this.file as NumberedFile;
    const { shards, joinsFiles } = this.rules;
    const hasIds = file.source.idColumns.length > 0;
    this.file = undefined;
    if (hasIds && file.slots === 0) this.files.pop();
    if (hasIds && file.slots > 0 && joinsFiles) this.endJoinedFile(file);
    if (hasIds && file.slots > 0 && shards) this.endShard(file);
    const examples = file.isNumberedById ? file.seen.count : file.slots;
    if (shards) {
      this.slotsOfEarlierShards += file.slots;
      this.count = file.isNumberedById ? this.index.size : this.slotsOfEarlierShards;
    } else this.count ||= examples;
    return examples;
  }

  hasId(id: string): boolean {
    return this.index.has(id);
  }

  /** Names an example for an error, as in `the id "q7" (a.csv:9)`. */
  describe(number: number): string {
    const place = placeText({ ...this.placeOf(number), column: undefined });
    const text = this.index.textOf(number);
    if (text !== undefined) return `the id ${quoteId(text)} (${place})`;
    this.idsWithoutText.push(number);
    return `the id at ${place}`;
  }

  private placeOf(number: number): Place {
    const { source } = this.files.findLast(({ firstNumber }) => firstNumber <= number) ?? this.files[0];
    return source.placeAt(this.index.locationOf(number));
  }

  private get allFilesNumberRows(): boolean {
    return this.earlierFilesNumberRows && this.files.at(-1)?.numbering.firstId !== undefined;
  }

  /** Whether the file numbers its rows from 1 where the first file did from 0, or the other way round. */
  private numbersFromOtherStart({ numbering }: NumberedFile): boolean {
    const [own, first] = [numbering.firstId, this.files[0].numbering.firstId];
    return this.rules.mayPairByPosition === true && own !== undefined && first !== undefined && own !== first;
  }

  private lacksIds(place: Place, fault: string): InputError {
    const step = this.mergesRows ? words`${flag('repeats')} ${this.rules.repeats ?? ''}` : 'pairing the files';
    return lacksIds(place, fault, step);
  }

  private refuseRepeats(file: NumberedFile, arrivals: Arrivals, ids: IdTexts): void {
    const { index } = this;
    const { source } = file;
    const isExcused = this.allFilesNumberRows;
    if (file.heldError && !isExcused) throw file.heldError;
    const sizeBefore = index.size;
    const repeat = index.addAndFindRepeat(arrivals, ids);
    if (index.size - sizeBefore < arrivals.count) {
      if (!file.hasEmptyId) this.noteEmptyId(file, arrivals, ids);
      if (index.isFull) this.remarks.assume(remark.idsUnchecked(MOST_IDS));
    }
    if (!repeat) return;
    const id = ids.text(arrivals.rows[repeat.arrival]);
    const place = source.placeAt(arrivals.location(repeat.arrival));
    file.heldError ??= repeatedId(id, place, this.placeOf(repeat.number), source.repeatRemedy);
    if (!isExcused) throw file.heldError;
  }

  /** A spreadsheet that was saved as CSV has the text of a merged cell in the first of its rows alone. */
  private noteEmptyId(file: NumberedFile, arrivals: Arrivals, ids: IdTexts): void {
    for (let i = 0; i < arrivals.count; i++) {
      if (arrivals.rows[i] === EMPTY_ROW || hasId(ids, arrivals.rows[i])) continue;
      const place = placeText(file.source.placeAt(arrivals.location(i)));
      this.remarks.note(remark.emptyIds(place));
      this.remarks.guess(remark.emptyIdsGuess(place));
      file.hasEmptyId = true;
      return;
    }
  }

  private numberById(file: NumberedFile, arrivals: Arrivals, ids: IdTexts): void {
    const { index, joinedExamples } = this;
    const { source, seen } = file;
    const { repeats, shards, mayPairByPosition } = this.rules;
    const keepsRowsApart = repeats === 'independent';
    const sizeBefore = index.size;
    const numbers = keepsRowsApart ? undefined : index.addAll(arrivals, ids);
    if (source.streams) file.firstKeptSlot = file.slots;
    const firstEntry = file.slots - file.firstKeptSlot;
    file.numbers = withRoom(file.numbers, firstEntry + arrivals.count);
    for (let i = 0; i < arrivals.count; i++) {
      const row = arrivals.rows[i];
      const location = arrivals.location(i);
      if (!hasId(ids, row)) throw this.lacksIds(source.placeAt(location), 'this row has no id');
      let number = numbers ? numbers[i] : sizeBefore + i;
      if (keepsRowsApart) number = this.numberKeptApart(file, arrivals, ids, i);
      if (number === INDEX_FULL) throw tooManyIds(source.name);
      if (!seen.has(number)) {
        // The index has the location of a new id. That of an earlier file's id is needed only to refuse a repeat.
        seen.add(number, repeats || number >= file.firstNumber ? NO_LOCATION : location);
        if (shards) file.span.add(ids, row);
      } else if (!repeats) {
        const earlier = source.placeAt(seen.locationOf(number) ?? index.locationOf(number));
        throw repeatedId(ids.text(row), source.placeAt(location), earlier, source.repeatRemedy);
      }
      // A file that shares no id with the others gets new numbers in its own order, and these wrap round to positions.
      file.numbers[firstEntry + i] = mayPairByPosition && joinedExamples > 0 ? number % joinedExamples : number;
    }
  }

  /** The second row of an id is another example, which pairs with the second row of that id in the other files. */
  private numberKeptApart({ seen }: NumberedFile, arrivals: Arrivals, ids: IdTexts, i: number): number {
    const number = this.index.add(arrivals, ids, i);
    if (!seen.has(number)) return number;
    this.remarks.assume(remark.sameOrderOfRepeats());
    return this.index.add(arrivals, ids, i, seen.countRepeat(number));
  }

  /** Where every shard counts from 0, nothing shows whether equal numbers mean the same example. */
  private endShard({ source, heldError, isNumberedById, firstNumber, span, seen }: NumberedFile): void {
    const numbersExamples = isNumberedById && !source.idsHoldAcrossShards && span.onlyNumbers(seen.count);
    this.earlierShardsNumberExamples &&= numbersExamples;
    const wereMerged =
      isNumberedById && firstNumber > 0 && (this.allFilesNumberRows || this.earlierShardsNumberExamples);
    if (!heldError && !wereMerged) return;
    const title = source.idColumns.join(' and ');
    this.remarks.note(remark.numberedShards(title, wereMerged));
    const isConfirmed = wereMerged && this.rules.idIsFlagged;
    if (!isConfirmed)
      this.remarks.guess(remark.numberedShardsGuess(title, source.idFlagValues ?? source.idColumns, wereMerged));
  }

  private endJoinedFile(file: NumberedFile): void {
    const { source, seen, isNumberedById } = file;
    const { mayPairByPosition } = this.rules;
    if (!isNumberedById && file.numbering.firstId === undefined) {
      const fault = 'its ids began by numbering its rows, and then did not.';
      throw faultAt({ file: source.name }, 'ambiguous', fault, words`To join the files by them, pass ${flag('id')}.`);
    }
    if (this.joinedExamples === 0) {
      this.joinedExamples = seen.count;
      return;
    }
    const sharesNoId = this.index.size - file.firstNumber === seen.count;
    const isPairedByPosition = !isNumberedById || (mayPairByPosition && sharesNoId);
    if (isPairedByPosition || (mayPairByPosition && this.allFilesNumberRows)) this.remarks.assume(remark.sameOrder());
    if (!isPairedByPosition) this.refuseUnmatchedIds(file, sharesNoId);
  }

  /** The file must have exactly the ids of the earlier file with which it shares some. */
  private refuseUnmatchedIds({ source, seen, firstNumber }: NumberedFile, sharesNoId: boolean): void {
    const { joinedExamples, index } = this;
    let firstShared = 0;
    while (firstShared < firstNumber && !seen.has(firstShared)) firstShared++;
    const firstExpected = firstShared < firstNumber ? firstShared - (firstShared % joinedExamples) : 0;
    const lacking = { count: 0, first: 0 };
    const extra = { count: 0, first: 0 };
    for (let number = 0; number < index.size; number++) {
      const isExpected = number >= firstExpected && number < firstExpected + joinedExamples;
      if (isExpected === seen.has(number)) continue;
      const unmatched = isExpected ? lacking : extra;
      if (unmatched.count === 0) unmatched.first = number;
      unmatched.count++;
    }
    if (lacking.count + extra.count === 0) return;
    const other = this.placeOf(firstExpected).file;
    const lacks = (file: string, of: string, { count, first }: typeof lacking) =>
      count > 0 ? [`${file} lacks ${counted(count, 'id')} of ${of}, such as ${this.describe(first)}.`] : [];
    const faults = [...lacks(source.name, other, lacking), ...lacks(other, source.name, extra)];
    const ownTitle = idTitleOf(source) ?? '';
    const remedy =
      sharesNoId && ownTitle !== this.idTitle
        ? words`Their ids were taken from ${quote(this.idTitle ?? '')} and ${quote(ownTitle)}. If both files have one of these, name it with ${flag('id')}.`
        : 'Score each model on the same examples: leaving some out could bias the result.';
    throw new InputError('mismatch', faults.join(' '), { remedy });
  }
}
