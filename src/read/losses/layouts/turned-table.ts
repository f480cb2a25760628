/** A transposed table, turned in memory so that it can be read as a matrix. Its places are still those of the file. */
import type { Cell } from '../../../formats/cells.js';
import { checkLimit } from '../../../formats/limits.js';
import type { Row } from '../../../formats/row.js';
import { Table } from '../../../formats/table.js';
import { inside, type Place } from '../../../problem/errors.js';
import { kindOf, mayNameIds } from '../../names.js';
import { HEADER_TITLE, type TransposedPlan } from '../detect/plan.js';

/** What one cell takes in memory, roughly. */
const BYTES_PER_CELL = 32;

export class TurnedTable extends Table {
  /** The rows of the file, which are this table's columns. The header comes first, if there is one. */
  private readonly sourceRows: { cells: Cell[]; place: Place }[] = [];
  private rowsRead = 0;

  private constructor(
    source: Table,
    private readonly exampleColumns: number[],
  ) {
    super(source.name);
    this.style = source.style;
    this.hasTypes = source.hasTypes;
  }

  /** `idNames` are the values of `--id`. */
  static async of(source: Table, plan: TransposedPlan, idNames: string[] = []): Promise<TurnedTable> {
    const { exampleColumns, exampleTitles, nameColumn, roles, isTrainingLog } = plan;
    const turned = new TurnedTable(source, exampleColumns);
    const { sourceRows } = turned;
    if (exampleTitles) sourceRows.push({ cells: source.header ?? [], place: { file: source.name } });
    const names: string[] = [];
    await source.each((cells) => {
      sourceRows.push({ cells, place: source.at() });
      checkLimit('inMemory', BYTES_PER_CELL * cells.length * sourceRows.length, source.name);
      names.push(nameColumn === undefined ? `h${source.row}` : source.text(cells[nameColumn], nameColumn));
    });
    // The header becomes the first column. Its title makes it the id, unless one of the rows is.
    const corner = source.header?.[nameColumn ?? 0] ?? '';
    const headerIsId = roles.id !== undefined && !names.some((name) => kindOf(name) === 'id');
    let firstTitle = headerIsId ? 'id' : '';
    if (mayNameIds(corner) || isTrainingLog) firstTitle = corner;
    if (idNames.includes(HEADER_TITLE) && !names.includes(HEADER_TITLE)) firstTitle = HEADER_TITLE;
    turned.header = exampleTitles ? [firstTitle, ...names] : names;
    return turned.ready();
  }

  protected read(): Row | undefined {
    const column = this.exampleColumns[this.rowsRead++];
    return column === undefined ? undefined : { cells: this.sourceRows.map(({ cells }) => cells[column]), line: 0 };
  }

  override at(column?: number, _line?: number, row = this.row): Place {
    const place = (column !== undefined && this.sourceRows[column]?.place) || { file: this.name };
    return row > 0 ? inside(place, `column ${this.exampleColumns[row - 1] + 1}`) : place;
  }
}
