/** What the sheets of a workbook share: their names, the strings, and the formats of numbers. */
import { posix } from 'node:path';
import { dateText } from '../cells.js';
import { damaged } from '../limits.js';
import type { ZipEntry } from '../zip.js';
import { readXml } from './xml.js';

/** Turns a stored number into the text of its cell. */
type Shown = (value: number) => string;

export interface Workbook {
  sheets: { title: string; entry: ZipEntry }[];
  strings: string[];
  /** By a cell's style. */
  formats: Shown[];
  /** Its writer computed no formulas, and left that to Excel. */
  uncomputed: boolean;
}

const BUILT_IN: Record<string, string> = { 2: '0.00', 4: '0.00', 9: '0%', 10: '0.00%' };
const isBuiltInDate = (id: number) =>
  (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 58 && id !== 48 && id !== 49);

/** A number keeps all its digits, and the zeros that are shown after them. A date or a time is no number. */
function shownBy(code: string, firstDay: number): Shown {
  const pattern = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, '').split(';')[0];
  if (/[dmyhs]/i.test(pattern) && !/general|standard/i.test(pattern))
    return (days) => dateText(new Date(firstDay + Math.round(days * 864e5))) ?? '#NUM!';
  const decimals = (/\.(0{1,20})/.exec(pattern)?.[1].length ?? 0) + (pattern.includes('%') ? 2 : 0);
  if (decimals === 0 || /e/i.test(pattern)) return String;
  return (value) => (Number(value.toFixed(decimals)) === value ? value.toFixed(decimals) : String(value));
}

/** Gathers the runs of a string, without the hints on how to say it. */
export class Runs {
  private text = '';
  private kept = '';

  open(tag: string): void {
    if (tag === 'rPh') this.kept = this.text;
  }

  close(tag: string, text: string): void {
    if (tag === 't') this.text += text;
    else if (tag === 'rPh') this.text = this.kept;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).trim();
  }
}

async function readStrings(entry: ZipEntry | undefined): Promise<string[]> {
  const strings: string[] = [];
  const runs = new Runs();
  await readXml(entry, {
    open: (tag) => runs.open(tag),
    close: (tag, text) => (tag === 'si' ? strings.push(runs.take()) : runs.close(tag, text)),
  });
  return strings;
}

async function readFormats(entry: ZipEntry | undefined, firstDay: number): Promise<Shown[]> {
  const codes = new Map(Object.entries(BUILT_IN));
  const formats: Shown[] = [];
  let ofCells = false;
  await readXml(entry, {
    open(tag, attribute) {
      const id = attribute('numFmtId') ?? '0';
      if (tag === 'numFmt') codes.set(id, attribute('formatCode') ?? '');
      else if (tag === 'xf' && ofCells)
        formats.push(shownBy(codes.get(id) ?? (isBuiltInDate(Number(id)) ? 'd' : ''), firstDay));
      else if (tag.endsWith('Xfs')) ofCells = tag === 'cellXfs';
    },
  });
  return formats;
}

export async function readWorkbook(entries: ZipEntry[], file: string): Promise<Workbook> {
  const byPath = new Map(entries.map((entry) => [`/${entry.name}`, entry]));
  /** By their ids, and by their kinds. */
  const parts = new Map<string | undefined, { kind: string; entry?: ZipEntry }>();
  await readXml(byPath.get('/xl/_rels/workbook.xml.rels'), {
    open(_, attribute) {
      const kind = posix.basename(attribute('Type') ?? '');
      const part = { kind, entry: byPath.get(posix.resolve('/xl', attribute('Target') ?? '')) };
      parts.set(attribute('Id'), part).set(kind, part);
    },
  });
  const sheets: Workbook['sheets'] = [];
  let firstDay = Date.UTC(1899, 11, 30);
  let uncomputed = false;
  await readXml(byPath.get('/xl/workbook.xml'), {
    open(tag, attribute) {
      const isSet = (name: string) => ['1', 'true'].includes(attribute(name) ?? '');
      if (tag === 'workbookPr' && isSet('date1904')) firstDay = Date.UTC(1904, 0, 1);
      if (tag === 'calcPr') uncomputed = isSet('fullCalcOnLoad');
      if (tag !== 'sheet') return;
      const { kind, entry } = parts.get(attribute('id')) ?? {};
      if (!entry) throw damaged(file, 'a sheet is missing');
      if (kind === 'worksheet') sheets.push({ title: attribute('name') ?? '', entry });
    },
  });
  const strings = await readStrings(parts.get('sharedStrings')?.entry);
  return { sheets, strings, formats: await readFormats(parts.get('styles')?.entry, firstDay), uncomputed };
}
