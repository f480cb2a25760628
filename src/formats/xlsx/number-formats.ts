/** How a workbook shows its numbers. That tells a date from a number, and `0.30` from `0.3`. */
import { dateText } from '../cells.js';
import type { ZipEntry } from '../zip.js';
import { readXml } from './xml.js';

/** Turns a stored number into the text of its cell. */
export type NumberFormat = (value: number) => string;

/** The built-in formats that show decimals, by their ids. */
const BUILT_IN_CODES = { 2: '0.00', 4: '0.00', 9: '0%', 10: '0.00%' };

const isBuiltInDate = (id: number) =>
  (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 58 && id !== 48 && id !== 49);

/** Quoted text, escaped letters, and colours and conditions in brackets. `[h]` counts hours, and stays. */
const DECORATION = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi;

const MILLISECONDS_IN_DAY = 864e5;

/** A number keeps all its digits, and the zeros that are shown after them. `dayZero` is in milliseconds since 1970. */
function formatOf(code: string, dayZero: number): NumberFormat {
  const [pattern] = code.replace(DECORATION, '').split(';');
  if (/[dmyhs]/i.test(pattern) && !/general|standard/i.test(pattern))
    return (days) => dateText(new Date(dayZero + Math.round(days * MILLISECONDS_IN_DAY))) ?? '#NUM!';
  const shownDecimals = /\.(0{1,20})/.exec(pattern)?.[1].length ?? 0;
  const decimals = shownDecimals + (pattern.includes('%') ? 2 : 0);
  if (decimals === 0 || /e/i.test(pattern)) return String;
  return (value) => (Number(value.toFixed(decimals)) === value ? value.toFixed(decimals) : String(value));
}

/** The format of each style that a cell can have. */
export async function readNumberFormats(styles: ZipEntry | undefined, dayZero: number): Promise<NumberFormat[]> {
  const codes = new Map(Object.entries(BUILT_IN_CODES));
  const formats: NumberFormat[] = [];
  let inCellStyles = false;
  await readXml(styles, {
    open(tag, attribute) {
      const id = attribute('numFmtId') ?? '0';
      if (tag === 'numFmt') codes.set(id, attribute('formatCode') ?? '');
      else if (tag.endsWith('Xfs')) inCellStyles = tag === 'cellXfs';
      else if (tag === 'xf' && inCellStyles)
        formats.push(formatOf(codes.get(id) ?? (isBuiltInDate(Number(id)) ? 'd' : ''), dayZero));
    },
  });
  return formats;
}
