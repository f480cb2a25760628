/** A mean over slices is bounded only if the slices are independent, so no example may occur in two of them. */
import { withRoom } from '../../../numeric/sums.js';
import { faultAt, flag, type InputError, type Place, words } from '../../../problem/errors.js';
import { numberedSlicesGuess } from '../../../problem/remarks/reading.js';
import { quote } from '../../../problem/words.js';
import type { RemarkCollector } from '../remarks.js';
import { type Arrivals, hasId, type IdTexts, quoteId } from './ids/arrivals.js';
import { IdIndex, INDEX_FULL } from './ids/id-index.js';
import { IdSpan } from './ids/row-numbering.js';
import { tooManyIds } from './repeated-ids.js';

export class SharedExamples {
  private readonly index = new IdIndex();
  /** By the number of an id: the first slice that it occurred in. */
  private firstSlices = new Uint32Array(0);
  /** By slice: the span of its ids, and how many rows it has. */
  private readonly slices: { span: IdSpan; rows: number }[] = [];
  /** The first id that was met in two slices. */
  private shared: { error: InputError; idTitle: string } | undefined;

  constructor(private readonly sliceNames: readonly string[]) {}

  /** `ids` leave out the part of the id that names the slice or the file. `idTitle` is what the rest is called. */
  follow(arrivals: Arrivals & { place(i: number): Place }, slices: Uint32Array, ids: IdTexts, idTitle: string): void {
    for (let i = 0; i < arrivals.count; i++) {
      const row = arrivals.rows[i];
      if (!hasId(ids, row)) continue;
      this.slices[slices[i]] ??= { span: new IdSpan(), rows: 0 };
      this.slices[slices[i]].span.add(ids, row);
      this.slices[slices[i]].rows++;
      if (this.shared) continue;
      const firstNew = this.index.size;
      const number = this.index.add(arrivals, ids, i);
      if (number === INDEX_FULL) throw tooManyIds(arrivals.place(i).file);
      if (number === firstNew) {
        this.firstSlices = withRoom(this.firstSlices, number + 1);
        this.firstSlices[number] = slices[i];
      } else if (this.firstSlices[number] !== slices[i]) {
        const error = this.sharedId(ids.text(row), arrivals.place(i), this.firstSlices[number], slices[i]);
        this.shared = { error, idTitle };
      }
    }
  }

  /** Ids that only number each slice's rows prove nothing either way, so they are a guess and no error. */
  finish(remarks: RemarkCollector): void {
    if (!this.shared) return;
    if (!this.slices.every(({ span, rows }) => span.onlyNumbers(rows))) throw this.shared.error;
    remarks.guess(numberedSlicesGuess(this.shared.idTitle));
  }

  private sharedId(id: string, place: Place, ...slices: [number, number]): InputError {
    const [first, second] = slices.map((slice) => quote(this.sliceNames[slice]));
    const fault = words`the id ${quoteId(id)} is in the slices ${first} and ${second}, and ${flag('macro')} needs slices that share no example.`;
    const remedy = words`Leave ${flag('macro')} out to bound each slice. If equal ids are unrelated examples, pass ${flag('repeats')} independent.`;
    return faultAt(place, 'ambiguous', fault, remedy);
  }
}
