/** The rows of a worksheet that are not empty, with their cells as text. */
import { damaged } from '../limits.js';
import type { ZipEntry } from '../zip.js';
import { columnOf, MOST_COLUMNS } from './references.js';
import { RichText, type Workbook } from './workbook.js';
import { type Attributes, visitXml, type XmlVisitor } from './xml.js';

/** A formula as it is written in one cell. Cells that were filled from that one share it. */
export interface Formula {
  text: string;
  line: number;
  column: number;
}

export interface FormulaCell {
  column: number;
  formula: Formula;
  hasSavedValue: boolean;
}

export interface SheetRow {
  /** From column A to the last cell that is not empty. */
  cells: string[];
  line: number;
  formulas?: FormulaCell[];
}

/** A double would not keep a whole number this long, so its digits stay as they are. */
const LONG_INTEGER = /^-?\d{16,}$/;

class SheetVisitor implements XmlVisitor {
  /** The rows that are complete. The caller takes them out. */
  readonly rows: SheetRow[] = [];
  /** The last line that has a cell of text, even of empty text, which is how pandas writes NaN. */
  lastLineWithText = 0;
  private row: SheetRow = { cells: [], line: 0 };
  /** The column of a cell that does not name its own. */
  private nextColumn = 0;
  private column = 0;
  private type = 'n';
  private style = 0;
  private value = '';
  private formula: Formula | undefined;
  private sharedId: string | undefined;
  private readonly sharedFormulas = new Map<string, Formula>();
  private readonly richText = new RichText();

  constructor(
    private readonly file: string,
    private readonly workbook: Workbook,
  ) {}

  private outOfPlace() {
    return damaged({ file: this.file, line: this.row.line }, 'a cell or a row is out of place');
  }

  open(tag: string, attribute: Attributes): void {
    if (tag === 'c') this.openCell(attribute);
    else if (tag === 'row') this.openRow(attribute);
    else if (tag === 'f') this.sharedId = attribute('si');
    else this.richText.open(tag);
  }

  close(tag: string, text: string): void {
    if (tag === 'v') this.value = text.trim();
    else if (tag === 'c') this.closeCell();
    else if (tag === 'f') this.closeFormula(text);
    else if (tag !== 'row') this.richText.close(tag, text);
    else if (this.row.cells.length > 0) this.rows.push(this.row);
  }

  private openRow(attribute: Attributes): void {
    const line = Number(attribute('r') ?? this.row.line + 1);
    if (!(line > this.row.line)) throw this.outOfPlace();
    this.row = { cells: [], line };
    this.nextColumn = 0;
  }

  private openCell(attribute: Attributes): void {
    const reference = attribute('r');
    this.column = reference ? columnOf(reference) : this.nextColumn;
    this.nextColumn = this.column + 1;
    if (!(this.column >= this.row.cells.length && this.column < MOST_COLUMNS)) throw this.outOfPlace();
    this.type = attribute('t') ?? 'n';
    if (this.type === 'inlineStr' || this.type === 's') this.lastLineWithText = this.row.line;
    this.style = Number(attribute('s') ?? 0);
    this.value = '';
    this.formula = undefined;
  }

  private closeFormula(text: string): void {
    const { sharedId } = this;
    const shared = sharedId !== undefined && text === '' ? this.sharedFormulas.get(sharedId) : undefined;
    this.formula = shared ?? { text, line: this.row.line, column: this.column };
    if (sharedId !== undefined) this.sharedFormulas.set(sharedId, this.formula);
  }

  /** Undefined where the cell names a string that the workbook lacks. */
  private savedText(): string | undefined {
    const { type, value, workbook } = this;
    if (type === 'inlineStr') return this.richText.take();
    if (value === '') return '';
    if (type === 'n') return LONG_INTEGER.test(value) ? value : (workbook.formats[this.style] ?? String)(Number(value));
    if (type === 'b') return value === '1' || value === 'true' ? 'TRUE' : 'FALSE';
    return type === 's' ? workbook.strings[Number(value)] : value;
  }

  private closeCell(): void {
    const { row, column, formula } = this;
    let text = this.savedText();
    if (text === undefined) throw this.outOfPlace();
    if (formula) {
      // A formula whose result is empty text has been computed.
      const hasSavedValue = text !== '' || this.type === 'str';
      row.formulas ??= [];
      row.formulas.push({ column, formula, hasSavedValue });
      // In the sample it looks like a number, so that its column is refused if it is read, and is not left out as text.
      if (!hasSavedValue) text = '0';
    }
    if (text === '') return;
    while (row.cells.length < column) row.cells.push('');
    row.cells.push(text);
  }
}

/** Gives the rows some at a time. At the end it returns the last line that has a cell of text, even of empty text. */
export async function* sheetRows(part: ZipEntry, workbook: Workbook): AsyncGenerator<SheetRow[], number> {
  const visitor = new SheetVisitor(part.place.file, workbook);
  for await (const _ of visitXml(part, visitor)) if (visitor.rows.length > 0) yield visitor.rows.splice(0);
  return visitor.lastLineWithText;
}
