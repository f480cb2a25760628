/** The notes and assumptions of a reading. */
import { type Cell, cellText, isNumeric } from '../../formats/cells.js';
import type { Table } from '../../formats/table.js';
import type { Remark } from '../../problem/result.js';
import { counted, quote } from '../../problem/words.js';

/** A thousand files may each earn the same note. */
const MOST_ALIKE = 5;

const digitsOf = (cell: Cell) => cellText(cell).replace(/\D/g, '').length;

export class Remarks {
  private readonly texts = new Map<string, Set<string>>();
  private readonly assumed = new Map<string, string>();

  note(id: string, text: string): void {
    this.texts.set(id, (this.texts.get(id) ?? new Set<string>()).add(text));
  }

  assume(id: string, text: string): void {
    this.assumed.set(id, text);
  }

  assumeSameOrder(what = 'The files list the same examples in the same order: no ids pair their rows.'): void {
    this.assume('same-order', what);
  }

  get notes(): Remark[] {
    return [...this.texts].flatMap(([id, all]) => {
      const more = ` Other files have ${counted(all.size - MOST_ALIKE, 'more note')} like this.`;
      const shown = [...all].slice(0, MOST_ALIKE);
      return shown.map((text, i) => ({ id, text: all.size > MOST_ALIKE && i === MOST_ALIKE - 1 ? text + more : text }));
    });
  }

  get assumptions(): Remark[] {
    return [...this.assumed].map(([id, text]) => ({ id, text }));
  }

  noteGaps(file: string, count: number, advice = 'Here a row is a hypothesis, so --missing does not count it.'): void {
    const rows = counted(count, 'empty row was', 'empty rows were');
    if (count > 0) this.note('empty-rows', `${file}: ${rows} passed over. ${advice}`);
  }

  /** What a table's form leaves in doubt. Call it after the last row, with the sample from before the first. */
  noteForm(table: Table, sample: Cell[][]): void {
    const { name, unended } = table;
    for (const { id, text } of table.notes) this.note(id, text);
    if (table.maybeHeader)
      this.note('no-header', `${name}: the first row was read as data. If it names the columns, pass --header yes.`);
    if (unended === undefined || !isNumeric(unended)) return;
    const others = sample.slice(0, -1).map((cells) => cells.at(-1));
    if (others.filter((cell) => digitsOf(cell) > digitsOf(unended)).length > 0.75 * others.length)
      this.note(
        'cut-off',
        `${name} may be cut off: it has no last line end, and ${quote(unended)} has fewer digits than the cells above it.`,
      );
  }
}
