/** The weights of a network in JSON and CSV, as tensors. With `keepDigits`, they say where each number's digits end. */

import { type Cell, cellText, isNumeric, isWord, type Json, numberOf } from '../../formats/cells.js';
import { ID_NAME } from '../../formats/delimited/heading.js';
import { checkLimit } from '../../formats/limits.js';
import type { Table } from '../../formats/table.js';
import { tensorOfValues } from '../../formats/tensors/tensor.js';
import { faultAt, inside } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import type { DrawnTensor } from './drawn-tensors.js';
import { parseName } from './naming.js';

/** The unit of a written number's last digit: 0.001 for 0.250, and 1e-7 for 2.5e-6. It is 0 for a binary number. */
function lastDigitOf(cell: Cell): number {
  if (typeof cell !== 'string') return 0;
  const [, decimals = '', exponent = '0'] = /^[^.,e]*(?:[.,](\d*))?(?:e([+-]?\d+))?/i.exec(cell) ?? [];
  return 10 ** (Number(exponent) - decimals.length);
}

function tensorOfJson(name: string, value: Json, file: string, keepDigits: boolean): DrawnTensor {
  const place = { file, part: name && quote(name) };
  const shape: number[] = [];
  for (let inner = value; Array.isArray(inner); inner = inner[0]) shape.push(inner.length);
  const values: number[] = [];
  const lastDigits: number[] = [];
  const walk = (item: Json, depth: number) => {
    if (Array.isArray(item) ? item.length !== shape[depth] : depth < shape.length)
      throw faultAt(place, 'format', 'its rows differ in length.', 'Make it rectangular, or flat.');
    if (keepDigits && !Array.isArray(item)) lastDigits.push(lastDigitOf(item));
    if (Array.isArray(item)) for (const inner of item) walk(inner, depth + 1);
    else if (typeof item === 'number') values.push(item);
    else if (typeof item === 'string' && !Number.isNaN(numberOf(item))) values.push(numberOf(item));
    else {
      const fault = `${quote(item === null ? 'null' : cellText(item))} is not a number.`;
      throw faultAt(inside(place, `weight ${values.length + 1}`), 'value', fault, 'Correct it.');
    }
  };
  walk(value, 0);
  return { ...tensorOfValues(name, place, shape, Float64Array.from(values)), lastDigits };
}

/** Nested objects give dotted names. Text under a name that means nothing here is a remark, and no tensor. */
export function tensorsOfJson(name: string, value: Json, file: string, keepDigits = false): DrawnTensor[] {
  if (value instanceof Map)
    return [...value].flatMap(([key, inner]) => tensorsOfJson(name ? `${name}.${key}` : key, inner, file, keepDigits));
  // Where digits are kept, numbers come as text too.
  const isRemark = typeof value === 'string' && !parseName(name) && !(keepDigits && isNumeric(value));
  return isRemark ? [] : [tensorOfJson(name, value, file, keepDigits)];
}

export async function tensorsOfTable(table: Table, keepDigits = false): Promise<DrawnTensor[]> {
  const { header, name: file } = table;
  const [first = []] = table.sample();
  if (!header)
    throw faultAt(
      { file },
      'format',
      `it needs a header that says what the columns are, such as ${keepDigits ? 'weight' : 'mean,std'}.`,
    );
  const columns = header.flatMap((title, column) =>
    parseName(title) || !(ID_NAME.test(title) || isWord(first[column])) ? [column] : [],
  );
  const values = columns.map((): number[] => []);
  const lastDigits = columns.map((): number[] => []);
  await table.each((cells) => {
    checkLimit('inMemory', 16 * table.row * columns.length, file);
    for (const [i, column] of columns.entries()) {
      values[i].push(table.number(cells[column], column));
      if (keepDigits) lastDigits[i].push(lastDigitOf(cells[column]));
    }
  });
  if (table.row === 0) throw table.noRows();
  return columns.map((column, i) => ({
    ...tensorOfValues(header[column], { file, column: header[column] }, [table.row], Float64Array.from(values[i])),
    lastDigits: lastDigits[i],
  }));
}
