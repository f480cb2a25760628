/** A mean over slices is bounded only if the slices are independent, so no example may occur in two of them. */
import { withRoom } from '../../../numeric/sums.js';
import { faultAt, flag, type Place, words } from '../../../problem/errors.js';
import { numberedSlicesGuess, translatedIdsGuess } from '../../../problem/remarks/reading.js';
import { quote } from '../../../problem/words.js';
import type { IdColumns, RowRoles } from '../detect/plan.js';
import type { RemarkCollector } from '../remarks.js';
import type { RowBlock } from '../row-block.js';
import type { Selection } from '../selection.js';
import { hasId, type IdTexts, idTextsOf, quoteId } from './ids/arrivals.js';
import { IdIndex, INDEX_FULL } from './ids/id-index.js';
import { IdSpan } from './ids/row-numbering.js';
import { tooManyIds } from './repeated-ids.js';
import type { RowSelector } from './row-selector.js';

/** The ids of a block without the part that names the slice or the file. */
interface OwnIds {
  texts: IdTexts;
  title: string;
  /** That part was no column of its own, and was cut from the text, as `en` is from `q7_en`. */
  wasCutFromText: boolean;
}

/** The first id that was met in two slices. */
interface SharedId extends Omit<OwnIds, 'texts'> {
  id: string;
  place: Place;
  slices: [string, string];
}

const SEPARATOR = /[-_/:.| ]/;

/** An id without the name of its slice at either end. It is empty if the id has no such part. */
function withoutSlice(id: string, slice: string): string {
  if (id.startsWith(slice) && SEPARATOR.test(id.charAt(slice.length))) return id.slice(slice.length + 1);
  const rest = id.length - slice.length - 1;
  return id.endsWith(slice) && SEPARATOR.test(id.charAt(rest)) ? id.slice(0, rest) : '';
}

export class SharedExamples {
  private readonly index = new IdIndex();
  /** By the number of an id: the first slice that it occurred in. */
  private firstSlices = new Uint32Array(0);
  /** By slice: the span of its ids, and how many rows it has. */
  private readonly slices: { span: IdSpan; rows: number }[] = [];
  private shared: SharedId | undefined;

  constructor(private readonly sliceNames: readonly string[]) {}

  follow(block: RowBlock, selection: Selection, roles: RowRoles, selector: RowSelector): void {
    const { slices } = selection;
    if (!roles.id || !slices) return;
    const ids = this.ownIds(block, selection, roles.id, roles.slices, selector);
    if (!ids) return;
    for (let i = 0; i < selection.count; i++) {
      const row = selection.rows[i];
      if (!hasId(ids.texts, row)) continue;
      this.slices[slices[i]] ??= { span: new IdSpan(), rows: 0 };
      this.slices[slices[i]].span.add(ids.texts, row);
      this.slices[slices[i]].rows++;
      this.shared ??= this.add(selection, i, slices[i], ids);
    }
  }

  /** Only ids that a column gives, and that do more than number each slice's rows, prove that examples are shared. */
  finish(remarks: RemarkCollector): void {
    if (!this.shared) return;
    const { id, title, place, slices, wasCutFromText } = this.shared;
    if (this.slices.every(({ span, rows }) => span.onlyNumbers(rows))) remarks.guess(numberedSlicesGuess(title));
    else if (wasCutFromText) remarks.guess(translatedIdsGuess(id, ...slices));
    else {
      const fault = words`the id ${quoteId(id)} is in the slices ${quote(slices[0])} and ${quote(slices[1])}, and ${flag('macro')} needs slices that share no example.`;
      const remedy = words`Leave ${flag('macro')} out to bound each slice. If equal ids are unrelated examples, pass ${flag('repeats')} independent.`;
      throw faultAt(place, 'ambiguous', fault, remedy);
    }
  }

  /** A whole id that occurs in two slices is refused as a repeat already, so only a part of one is of interest. */
  private ownIds(
    block: RowBlock,
    selection: Selection,
    { columns, titles }: IdColumns,
    sliceColumn: RowRoles['slices'],
    selector: RowSelector,
  ): OwnIds | undefined {
    const ownColumns = columns.filter((column) => column !== sliceColumn && column !== 'file');
    const title = ownColumns.map((column) => titles[columns.indexOf(column)]).join(' and ');
    if (ownColumns.length === 0) return undefined;
    if (ownColumns.length < columns.length)
      return { texts: selector.idsOf(block, ownColumns), title, wasCutFromText: false };
    const { ids, rows, slices = [] } = selection;
    const texts = new Array<string>(block.rows).fill('');
    for (let i = 0; i < selection.count; i++)
      if (ids && hasId(ids, rows[i])) texts[rows[i]] = withoutSlice(ids.text(rows[i]), this.sliceNames[slices[i]]);
    return { texts: idTextsOf(texts), title, wasCutFromText: true };
  }

  /** Adds the id of a selected row, and gives it back if another slice had it. */
  private add(
    selection: Selection,
    i: number,
    slice: number,
    { texts, title, wasCutFromText }: OwnIds,
  ): SharedId | undefined {
    const firstNew = this.index.size;
    const number = this.index.add(selection, texts, i);
    if (number === INDEX_FULL) throw tooManyIds(selection.place(i).file);
    if (number === firstNew) {
      this.firstSlices = withRoom(this.firstSlices, number + 1);
      this.firstSlices[number] = slice;
    }
    if (this.firstSlices[number] === slice) return undefined;
    const slices: SharedId['slices'] = [this.sliceNames[this.firstSlices[number]], this.sliceNames[slice]];
    return { id: texts.text(selection.rows[i]), title, wasCutFromText, place: selection.place(i), slices };
  }
}
