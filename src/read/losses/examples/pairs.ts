/**
 * Makes a matrix of a long table's pairs. Each id gets a slot, which is a row of that matrix. A pair that comes again
 * goes into a further slot with the same id.
 */

import type { Keys } from '../../../formats/keys.js';
import { checkLimit } from '../../../formats/limits.js';
import { withRoom } from '../../../numeric/sums.js';
import { faultAt, flag, InputError, type Place, placeText, type Text, usage, words } from '../../../problem/errors.js';
import { mergeRuleOf } from '../../../problem/fields/reading.js';
import { nameKey, quote, someOf, suggest } from '../../../problem/words.js';
import type { Block } from '../../../statistics/block.js';
import type { LongPlan } from '../detect/plan.js';
import { type Location, NO_LOCATION } from '../location.js';
import { acceptsMissing, type ReadingFlags } from '../request.js';
import type { BlockReceiver, RowBlock, RowLosses } from '../row-block.js';
import type { Selection } from '../selection.js';
import { CommonTexts } from './common-texts.js';
import { type Arrivals, hasId, quoteId } from './ids/arrivals.js';
import { IdIndex } from './ids/id-index.js';
import { SeenExamples } from './ids/seen-examples.js';
import { repeatedPair } from './repeated-ids.js';

/** The locations of so many pairs are kept, to say where one first stood. Each further pair costs one bit. */
const MOST_LOCATIONS = 2 ** 22;

interface Member {
  name: string;
  hypothesis: number;
  slots: SeenExamples;
}

/** One hypothesis's losses in some slots of the file. */
export interface SlottedLosses {
  block: Block & { examples: Uint32Array };
  place(row: number): Place;
}

function missingCell(place: Place): InputError {
  return faultAt(place, 'value', 'the value is missing.', 'Fill it in: leaving rows out could bias the result.');
}

function pickedFrom(all: Uint32Array, indices: number[]): Uint32Array {
  const picked = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) picked[i] = all[indices[i]];
  return picked;
}

export class Pairs {
  readonly index = new IdIndex(true);
  private readonly nameTexts = new CommonTexts();
  private readonly members = new Map<string, Member>();
  /** Every name in the file, whether or not it is read, by its text. */
  private readonly namesMet = new Map<string, string>();
  /** The slots that hold a pair's second or later row. */
  private readonly repeatSlots = new SeenExamples();
  /** The true class of each slot, where blocks have labels. */
  private truths: Uint32Array | undefined;
  /** The member of each row of the current selection. */
  private owners: Member[] = [];

  constructor(
    private readonly plan: LongPlan,
    private readonly flags: ReadingFlags,
    private readonly enrol: BlockReceiver['enrolRow'],
    private readonly placeAt: (location: Location) => Place,
    private readonly repeatRemedy: Text,
  ) {
    for (const { name } of plan.models ?? []) this.addMember(nameKey(name), () => ({ file: plan.file }));
  }

  /** The name of the hypothesis in each row. */
  namesIn(block: RowBlock): string[] {
    const texts = block.texts(this.plan.hypothesisColumn);
    return Array.from({ length: block.rows }, (_, row) => {
      const text = this.nameTexts.textOf(texts, row);
      let name = this.namesMet.get(text);
      if (name === undefined) {
        name = nameKey(text);
        this.namesMet.set(text, name);
      }
      return name;
    });
  }

  /** A row with no name is read too, so that it is refused. */
  isRead(name: string): boolean {
    return !this.plan.models || this.members.has(name) || name === '';
  }

  /** Gives each selected row its slot, in `selection.slots`. It returns the rows that opened a new one. */
  assignSlots(selection: Selection, names: string[]): Arrivals {
    const { index, plan } = this;
    const ids = selection.ids as Keys;
    const opening: number[] = [];
    const slots = new Uint32Array(selection.count);
    this.owners = [];
    for (let i = 0; i < selection.count; i++) {
      const member = this.memberOf(selection, i, names[selection.rows[i]]);
      const firstNew = index.size;
      slots[i] = this.slotOf(selection, ids, i, member);
      if (slots[i] === firstNew) opening.push(i);
      this.owners.push(member);
    }
    checkLimit('longExamples', index.size, plan.file);
    checkLimit('longPairs', index.size * this.members.size, plan.file);
    selection.slots = slots;
    return {
      count: opening.length,
      ids,
      rows: opening.map((i) => selection.rows[i]),
      location: (i) => selection.location(opening[i]),
      position: (i) => selection.position(opening[i]),
    };
  }

  /** Splits the losses of the selection that was last given slots, by hypothesis. */
  *split(selection: Selection, { values, labels }: RowLosses, placeColumn?: number): Generator<SlottedLosses> {
    const slots = selection.slots as Uint32Array;
    const rowsOf = new Map<Member, number[]>();
    for (let i = 0; i < selection.count; i++) {
      const own = rowsOf.get(this.owners[i]);
      if (own) own.push(i);
      else rowsOf.set(this.owners[i], [i]);
    }
    if (labels) {
      this.truths = withRoom(this.truths ?? new Uint32Array(0), this.index.size);
      for (let i = 0; i < selection.count; i++) this.truths[slots[i]] = labels.truth[i];
    }
    for (const [{ hypothesis }, own] of rowsOf) {
      const losses = new Float64Array(own.length);
      for (let i = 0; i < own.length; i++) losses[i] = values[own[i]];
      const block = {
        rows: own.length,
        hypotheses: [hypothesis],
        values: losses,
        examples: pickedFrom(slots, own),
        slices: selection.slices && pickedFrom(selection.slices, own),
        labels: labels && { truth: pickedFrom(labels.truth, own), predicted: pickedFrom(labels.predicted, own) },
      };
      yield { block, place: (row) => selection.place(own[row], placeColumn) };
    }
  }

  /** Refuses a hypothesis that was asked for and is not there, or of which the filter left nothing. */
  refuseAbsentHypotheses(): void {
    const { file, models } = this.plan;
    const names = [...this.namesMet.values()].filter((name) => name !== '');
    const unknown = models?.find(({ name }) => !names.includes(nameKey(name)));
    if (unknown) {
      const remedy = `${suggest(unknown.name, names)} It has ${someOf(names, 8)}.`.trim();
      const orColumn = unknown.field === 'column' ? ', and no column of that name' : '';
      const fault = `${file} has no hypothesis ${quote(unknown.name)}${orColumn}.`;
      throw new InputError('mismatch', fault, { field: unknown.field, remedy });
    }
    const dropped = names.find((name) => this.isRead(name) && !this.members.get(name)?.slots.count);
    if (dropped !== undefined && this.index.size > 0)
      usage(
        words`${flag('where')} leaves no row of ${quote(dropped)} in ${file}, and it may pick only examples, not hypotheses.`,
        words`Use a column that describes the examples. Name a hypothesis that was fixed beforehand with ${flag('column')}.`,
      );
  }

  /** The pairs that never came, as missing losses. Where rows are merged, the counts of repeats may differ. */
  *missingPairs(): Generator<SlottedLosses> {
    const { index, repeatSlots, truths } = this;
    const mergesRows = mergeRuleOf(this.flags.repeats) !== undefined;
    for (const { name, hypothesis, slots } of this.members.values()) {
      if (slots.count === index.size) continue;
      const lacking: number[] = [];
      for (let slot = 0; slot < index.size; slot++)
        if (!slots.has(slot) && !(mergesRows && repeatSlots.has(slot))) lacking.push(slot);
      if (lacking.length === 0) continue;
      if (!acceptsMissing(this.flags)) throw this.missingPair(name, lacking[0]);
      const rows = lacking.length;
      const block = {
        rows,
        hypotheses: [hypothesis],
        values: new Float64Array(rows).fill(Number.NaN),
        examples: new Uint32Array(lacking),
        labels: truths && { truth: pickedFrom(truths, lacking), predicted: new Uint32Array(rows) },
      };
      yield { block, place: (row) => this.placeAt(index.locationOf(lacking[row])) };
    }
  }

  private addMember(name: string, place: () => Place): Member {
    const member = { name, hypothesis: this.enrol(name, place), slots: new SeenExamples() };
    this.members.set(name, member);
    return member;
  }

  private memberOf(selection: Selection, i: number, name: string): Member {
    const { hypothesisColumn, roles } = this.plan;
    if (!hasId(selection.ids as Keys, selection.rows[i]))
      throw missingCell(
        selection.place(
          i,
          roles.id?.columns.find((column) => column !== 'file'),
        ),
      );
    if (name === '') throw missingCell(selection.place(i, hypothesisColumn));
    return this.members.get(name) ?? this.addMember(name, () => selection.place(i, hypothesisColumn));
  }

  private slotOf(selection: Selection, ids: Keys, i: number, member: Member): number {
    const { repeats } = this.flags;
    let slot = this.index.add(selection, ids, i);
    if (member.slots.has(slot)) {
      if (!repeats) throw this.repeatedPair(selection, i, member, slot);
      slot = this.index.add(selection, ids, i, member.slots.countRepeat(slot));
      this.repeatSlots.add(slot);
    }
    const keepsLocation = !repeats && slot * this.members.size <= MOST_LOCATIONS;
    member.slots.add(slot, keepsLocation ? selection.location(i) : NO_LOCATION);
    return slot;
  }

  private repeatedPair(selection: Selection, i: number, member: Member, slot: number): InputError {
    const ownLocation = member.slots.locationOf(slot);
    const pair = {
      hypothesis: member.name,
      id: (selection.ids as Keys).text(selection.rows[i]),
      place: selection.place(i),
      earlier: this.placeAt(ownLocation ?? this.index.locationOf(slot)),
      isEarlierThePair: ownLocation !== undefined,
    };
    return repeatedPair(pair, this.repeatRemedy);
  }

  private missingPair(name: string, slot: number): InputError {
    const id = this.index.textOf(slot);
    const example = id === undefined ? `at ${placeText(this.placeAt(this.index.locationOf(slot)))}` : quoteId(id);
    const lacks = this.repeatSlots.has(slot) ? 'fewer losses than another' : 'no loss';
    const remedy = words`Add it, correct the name, or count it with ${flag('missing')} worst: leaving it out could bias the result.`;
    return faultAt({ file: this.plan.file }, 'value', `${quote(name)} has ${lacks} on the example ${example}.`, remedy);
  }
}
