/** What the sheets of a workbook share: their names, the strings, and the formats of numbers. */
import { damaged } from '../limits.js';
import type { ZipEntry } from '../zip.js';
import { type NumberFormat, readNumberFormats } from './number-formats.js';
import { Parts } from './parts.js';
import { readXml } from './xml.js';

export interface Sheet {
  title: string;
  part: ZipEntry;
}

export interface Workbook {
  parts: Parts;
  sheets: Sheet[];
  strings: string[];
  /** By a cell's style. */
  formats: NumberFormat[];
  /** It is marked `fullCalcOnLoad`: its writer left it to Excel to compute the formulas. */
  asksToBeComputed: boolean;
}

/** Gathers a string from its runs, each of which may have its own font. Hints on how to say it are left out. */
export class RichText {
  private text = '';
  private beforeHint = '';

  open(tag: string): void {
    if (tag === 'rPh') this.beforeHint = this.text;
  }

  close(tag: string, text: string): void {
    if (tag === 't') this.text += text;
    else if (tag === 'rPh') this.text = this.beforeHint;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    // A letter that XML cannot hold is written as in `_x000D_`.
    return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).trim();
  }
}

async function readStrings(part: ZipEntry | undefined): Promise<string[]> {
  const strings: string[] = [];
  const richText = new RichText();
  await readXml(part, {
    open: (tag) => richText.open(tag),
    close(tag, text) {
      if (tag === 'si') strings.push(richText.take());
      else richText.close(tag, text);
    },
  });
  return strings;
}

/** `main` is the part that lists the sheets. */
export async function readWorkbook(entries: ZipEntry[], main: ZipEntry): Promise<Workbook> {
  const parts = new Parts(entries);
  const links = await parts.linksFrom(main);
  const linksById = new Map(links.map((link) => [link.id, link]));
  const sheets: Sheet[] = [];
  let dayZero = Date.UTC(1899, 11, 30);
  let asksToBeComputed = false;
  await readXml(main, {
    open(tag, attribute) {
      const isSet = (name: string) => ['1', 'true'].includes(attribute(name) ?? '');
      if (tag === 'workbookPr' && isSet('date1904')) dayZero = Date.UTC(1904, 0, 1);
      if (tag === 'calcPr') asksToBeComputed = isSet('fullCalcOnLoad');
      // An old module of macros is listed as a sheet with an empty id.
      if (tag !== 'sheet' || attribute('id') === '') return;
      const link = linksById.get(attribute('id'));
      if (!link?.part) throw damaged(main.place.file, 'a sheet is missing');
      if (link.kind === 'worksheet') sheets.push({ title: attribute('name') ?? '', part: link.part });
    },
  });
  const linked = (kind: string) => links.find((link) => link.kind === kind)?.part;
  const strings = await readStrings(linked('sharedStrings'));
  const formats = await readNumberFormats(linked('styles'), dayZero);
  return { parts, sheets, strings, formats, asksToBeComputed };
}
