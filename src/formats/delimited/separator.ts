/** Tells the separator of a delimited file from its first records. */
import { faultAt, flag, words } from '../../problem/errors.js';
import { isNumeric } from '../cells.js';
import { splitRecord } from './split.js';
import { commonestWidth, laterHalf } from './widths.js';

export const SEPARATORS = { comma: ',', semicolon: ';', tab: '\t', space: ' ' };

/** The separator of a file with one column. It splits nothing there, and lets a comma be a decimal mark. */
const FOR_ONE_COLUMN = ';';

/** How many records the separator cuts to one width. It is 0 if most rows stay whole. */
function agreement(records: string[], separator: string): number {
  const widthOf = (record: string) => (record.includes(separator) ? (splitRecord(record, separator)?.length ?? 1) : 1);
  const widths = records.map(widthOf);
  const body = laterHalf(widths);
  const split = body.filter((width) => width > 1);
  if (2 * split.length < body.length) return 0;
  const commonest = commonestWidth(split);
  return widths.filter((width) => width === commonest).length;
}

/** Whether records such as `0,574` are one column with decimal commas, and not two columns. */
function hasDecimalCommasOnly(records: string[], file: string): boolean {
  const firstLoss = records.findIndex((record) => /^[01](,\d+)?$/.test(record));
  if (firstLoss === -1) return false;
  const rows = records.slice(firstLoss);
  if (!rows.every((record) => /^[01](,\d+(e-\d+)?)?$/i.test(record))) return false;
  // With no header, only digits such as `,05` or `,574` show that they are decimals.
  if (firstLoss === 0) return rows.some((record) => /,(0\d|\d{3})/.test(record));
  const header = records[firstLoss - 1];
  if (header.includes(',')) return false;
  if (rows.some((record) => !/^[01](,[01])?$/.test(record))) return true;
  const fault = `rows such as ${rows[0]} under one name could be two columns, or one with decimal commas.`;
  const remedy = words`Pass ${flag('separator')} comma or ${flag('separator')} semicolon.`;
  throw faultAt({ file }, 'ambiguous', fault, remedy);
}

/** The separators that the records could have. Of two that do equally well, the earlier one wins. */
function candidatesFor(records: string[]): string[] {
  const isPadding = (blank: string) =>
    laterHalf(records).every((record) => record.includes(`,${blank}`) || record.includes(`;${blank}`));
  const candidates = [';', ',', '|'];
  if (!isPadding('\t')) candidates.unshift('\t');
  // Spaces compete only before a number, as in `0,5 0,25`. Elsewhere they are the last resort.
  const last = records[records.length - 1];
  if (last.includes(' ') && !isPadding(' ') && isNumeric(splitRecord(last, ' ')?.at(-1))) candidates.push(' ');
  return candidates;
}

export function guessSeparator(firstRecords: string[], file: string): string {
  const uncommented = firstRecords.filter((record) => !record.startsWith('# '));
  const records = uncommented.length > 0 ? uncommented : firstRecords;
  const candidates = candidatesFor(records);
  const agreements = candidates.map((separator) => agreement(records, separator));
  const most = Math.max(...agreements);
  if (most === 0) return agreement(records, ' ') > 0 ? ' ' : FOR_ONE_COLUMN;
  const separator = candidates[agreements.indexOf(most)];
  return separator === ',' && hasDecimalCommasOnly(records, file) ? FOR_ONE_COLUMN : separator;
}
