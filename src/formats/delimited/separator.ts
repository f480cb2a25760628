/** Tells the separator of a delimited file from its first records. */
import { faultAt, flag, words } from '../../problem/errors.js';
import { isNumeric } from '../cells.js';
import { splitRecord } from './split.js';

export const SEPARATORS = { comma: ',', semicolon: ';', tab: '\t', space: ' ' };

/** For a file of one column: it splits nothing, and lets a comma be a decimal mark. */
const NONE = ';';

export function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] >= best[1] ? entry : best))[0];
}

/** The later half, which is clear of titles and of the header. */
export function laterHalf<T>(rows: T[]): T[] {
  return rows.slice(Math.floor(rows.length / 2));
}

/** How many records the separator cuts to one width; 0 if it leaves the rows whole. */
function agreement(records: string[], separator: string): number {
  const widths = records.map((record) =>
    record.includes(separator) ? (splitRecord(record, separator)?.length ?? 1) : 1,
  );
  const body = laterHalf(widths);
  const split = body.filter((width) => width > 1);
  if (2 * split.length < body.length) return 0;
  const width = commonest(split);
  return widths.filter((other) => other === width).length;
}

/** Whether records such as `0,574` are one column with decimal commas, and not two columns. */
function isOneColumn(records: string[], name: string): boolean {
  const first = records.findIndex((record) => /^[01](,\d+)?$/.test(record));
  const rows = records.slice(first);
  if (first < 0 || !rows.every((record) => /^[01](,\d+(e-\d+)?)?$/i.test(record))) return false;
  if (first === 0) return rows.some((record) => /,(0\d|\d{3})/.test(record));
  if (records[first - 1].includes(',')) return false;
  if (rows.some((record) => !/^[01](,[01])?$/.test(record))) return true;
  const fault = `rows such as ${rows[0]} under one name could be two columns, or one with decimal commas.`;
  const remedy = words`Pass ${flag('separator')} comma or ${flag('separator')} semicolon.`;
  throw faultAt({ file: name }, 'ambiguous', fault, remedy);
}

export function guessSeparator(all: string[], name: string): string {
  const uncommented = all.filter((record) => !record.startsWith('# '));
  const records = uncommented.length > 0 ? uncommented : all;
  const padded = (blank: string) =>
    laterHalf(records).every((record) => record.includes(`,${blank}`) || record.includes(`;${blank}`));
  const candidates = [...(padded('\t') ? [] : ['\t']), ';', ',', '|'];
  // Spaces compete only before a number, as in `0,5 0,25`; elsewhere they are the last resort.
  const last = records[records.length - 1];
  if (last.includes(' ') && !padded(' ') && isNumeric(splitRecord(last, ' ')?.at(-1))) candidates.push(' ');
  const scores = candidates.map((separator) => agreement(records, separator));
  const most = Math.max(...scores);
  if (most === 0) return agreement(records, ' ') > 0 ? ' ' : NONE;
  const separator = candidates[scores.indexOf(most)];
  return separator === ',' && isOneColumn(records, name) ? NONE : separator;
}
