/** Cells that are merged down a column. A sheet stores the value in the top cell alone, and it holds for every row. */
import { checkLimit } from '../limits.js';
import type { ZipEntry } from '../zip.js';
import { areaOf, type CellArea, MOST_COLUMNS } from './references.js';
import type { SheetRow } from './sheet.js';
import { textOf } from './xml.js';

const MERGED_AREA = /<(?:\w+:)?mergeCell\s+ref\s*=\s*["']([^"']+)["']/g;

/** About what an area takes in memory. */
const BYTES_PER_AREA = 100;

/** A sheet lists its merged areas after its rows. Searching its text first costs far less than parsing it twice. */
async function mergedAreas(sheet: ZipEntry): Promise<CellArea[]> {
  const areas: CellArea[] = [];
  let openTag = '';
  for await (const piece of textOf(sheet)) {
    const text = openTag + piece;
    const wholeTagsEnd = text.lastIndexOf('>') + 1;
    openTag = text.slice(wholeTagsEnd).slice(-1000);
    if (!text.includes('mergeCell')) continue;
    for (const [, reference] of text.slice(0, wholeTagsEnd).matchAll(MERGED_AREA)) areas.push(areaOf(reference));
    checkLimit('piece', BYTES_PER_AREA * areas.length, sheet.place);
  }
  return areas.filter(({ top, bottom, left }) => bottom > top && left >= 0 && left < MOST_COLUMNS);
}

interface MergedValue {
  /** The last line that it holds for. */
  bottom: number;
  text: string;
}

export class MergedCells {
  /** The columns in which a row has taken its value from the row above. */
  readonly filledColumns = new Set<number>();
  private readonly areasByTop = new Map<number, CellArea[]>();
  /** By column, the values that reach below the last row. */
  private readonly reaching = new Map<number, MergedValue>();

  static async of(sheet: ZipEntry): Promise<MergedCells> {
    const merged = new MergedCells();
    for (const area of await mergedAreas(sheet)) {
      if (!merged.areasByTop.has(area.top)) merged.areasByTop.set(area.top, []);
      merged.areasByTop.get(area.top)?.push(area);
    }
    return merged;
  }

  /**
   * Call it on each row in turn. A line that has no value of its own is no row, and stays empty: if all the cells of an
   * example are merged down two lines, it is still one example.
   */
  fill(row: SheetRow): void {
    const { cells, line } = row;
    for (const [column, { bottom, text }] of this.reaching) {
      if (line > bottom) {
        this.reaching.delete(column);
        continue;
      }
      while (cells.length < column) cells.push('');
      cells[column] = text;
      this.filledColumns.add(column);
    }
    for (const { left, bottom } of this.areasByTop.get(line) ?? [])
      if (cells[left]) this.reaching.set(left, { bottom, text: cells[left] });
  }
}
