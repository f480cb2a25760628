import type { Keys } from '../../formats/batch.js';
import { checkLimit } from '../../formats/limits.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, placeText, words } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { IdIndex } from './id-index.js';
import { quoteId, repeatsRemedy } from './ids.js';
import type { Job } from './job.js';
import { Seen } from './seen.js';
import { placeOfSpot, type Selection } from './selection.js';

/** The lines of so many pairs are kept, to say where one first stood. Each further pair costs a bit. */
const MOST_SPOTS = 2 ** 22;

/** `rows` are those of the current selection. */
interface Member {
  name: string;
  hypothesis: number;
  seen: Seen;
  rows: number[];
}

/** Makes a matrix of the pairs. A pair that comes again is in a further row of that matrix, with the same id. */
export class Pivot {
  readonly members = new Map<string, Member>();
  private readonly index = new IdIndex(true);
  /** The slots that are such further rows. */
  private readonly copies = new Seen();

  constructor(
    private readonly table: Table,
    private readonly job: Job,
  ) {}

  get slots(): number {
    return this.index.size;
  }

  enrol(name: string, column: number): Member {
    const hypothesis = this.job.roster.claim(name, () => this.table.at(column));
    const member = { name, hypothesis, seen: new Seen(), rows: [] };
    this.members.set(name, member);
    return member;
  }

  /** The slot of each selected row. New ones are introduced. */
  slotsOf(selection: Selection, ids: Keys, owners: Member[]): Uint32Array {
    const { index, job, table } = this;
    const fresh: number[] = [];
    const slots = new Uint32Array(selection.count);
    for (let i = 0; i < selection.count; i++) {
      const [row, spot, size] = [selection.rows[i], selection.spot(i), index.size];
      const { seen, name } = owners[i];
      let slot = index.add(selection, ids, i);
      if (seen.has(slot)) {
        if (!job.reading.repeats) {
          const earlier = placeText(placeOfSpot(table, seen.spotOf(slot) || index.spotOf(slot)));
          const first = seen.spotOf(slot) ? `the first is at ${earlier}` : `that example is first at ${earlier}`;
          const fault = `${quote(name)} has a second loss on the example ${quoteId(ids.text(row))}; ${first}.`;
          throw faultAt(selection.place(i), 'ambiguous', fault, repeatsRemedy(job.purpose));
        }
        slot = index.add(selection, ids, i, seen.repeat(slot));
        this.copies.add(slot, 0);
      }
      if (slot === size) fresh.push(i);
      seen.add(slot, job.reading.repeats || slot * this.members.size > MOST_SPOTS ? 0 : spot);
      slots[i] = slot;
    }
    checkLimit('longExamples', index.size, table.name);
    checkLimit('longPairs', index.size * this.members.size, table.name);
    job.examples.introduce({
      count: fresh.length,
      ids,
      rows: fresh.map((i) => selection.rows[i]),
      spot: (i) => selection.spot(fresh[i]),
      position: (i) => selection.position(fresh[i]),
    });
    return slots;
  }

  /** Refuses the pairs that never came, or passes them on as missing. Counts of repeats may differ. */
  complete(): void {
    const { index, job, table } = this;
    for (const { name, hypothesis, seen } of this.members.values()) {
      const lacking: number[] = [];
      for (let slot = 0; seen.count < index.size && slot < index.size; slot++)
        if (!seen.has(slot) && !(job.groups && this.copies.has(slot))) lacking.push(slot);
      const place = (i: number) => placeOfSpot(table, index.spotOf(lacking[i]));
      if (lacking.length > 0 && !job.takesMissing) {
        const text = index.textOf(lacking[0]);
        const example = text === undefined ? `at ${placeText(place(0))}` : quoteId(text);
        const fault = `${quote(name)} has ${this.copies.has(lacking[0]) ? 'fewer losses than another' : 'no loss'} on the example ${example}.`;
        const remedy = words`Add it, correct the name, or count it with ${flag('missing')} worst: leaving it out could bias the result.`;
        throw faultAt({ file: table.name }, 'value', fault, remedy);
      }
      const values = new Float64Array(lacking.length).fill(Number.NaN);
      const examples = new Uint32Array(lacking);
      job.flow.add({ rows: lacking.length, hypotheses: [hypothesis], values, examples, place });
    }
  }
}
