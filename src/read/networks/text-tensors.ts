/** Gaussians in JSON and CSV, as tensors. */

import { cellText, isWord, numberOf } from '../../formats/cells.js';
import { ID_NAME } from '../../formats/delimited/heading.js';
import type { Json } from '../../formats/json/json.js';
import { checkLimit } from '../../formats/limits.js';
import type { Table } from '../../formats/table.js';
import { type Tensor, tensorOfValues } from '../../formats/tensors/tensor.js';
import { faultAt, inside } from '../../problem/errors.js';
import { quote } from '../../problem/words.js';
import { parseName } from './naming.js';

function tensorOfJson(name: string, value: Json, file: string): Tensor {
  const place = { file, part: name && quote(name) };
  const shape: number[] = [];
  for (let inner = value; Array.isArray(inner); inner = inner[0]) shape.push(inner.length);
  const values: number[] = [];
  const walk = (item: Json, depth: number) => {
    if (Array.isArray(item) ? item.length !== shape[depth] : depth < shape.length)
      throw faultAt(place, 'format', 'its rows differ in length.', 'Make it rectangular, or flat.');
    if (Array.isArray(item)) for (const inner of item) walk(inner, depth + 1);
    else if (typeof item === 'number') values.push(item);
    else if (typeof item === 'string' && !Number.isNaN(numberOf(item))) values.push(numberOf(item));
    else {
      const fault = `${quote(item === null ? 'null' : cellText(item))} is not a number.`;
      throw faultAt(inside(place, `weight ${values.length + 1}`), 'value', fault, 'Correct it.');
    }
  };
  walk(value, 0);
  return tensorOfValues(name, place, shape, Float64Array.from(values));
}

/** Nested objects give dotted names. Text under a name that means nothing here is a remark, and no tensor. */
export function tensorsOfJson(name: string, value: Json, file: string): Tensor[] {
  if (value instanceof Map)
    return [...value].flatMap(([key, inner]) => tensorsOfJson(name ? `${name}.${key}` : key, inner, file));
  return typeof value === 'string' && !parseName(name) ? [] : [tensorOfJson(name, value, file)];
}

export async function tensorsOfTable(table: Table): Promise<Tensor[]> {
  const { header, name: file } = table;
  const [first = []] = table.sample();
  if (!header)
    throw faultAt({ file }, 'format', 'a Gaussian needs a header that says what the columns are, such as mean,std.');
  const columns = header.flatMap((title, column) =>
    parseName(title) || !(ID_NAME.test(title) || isWord(first[column])) ? [column] : [],
  );
  const values = columns.map((): number[] => []);
  await table.each((cells) => {
    checkLimit('inMemory', 16 * table.row * columns.length, file);
    for (const [i, column] of columns.entries()) values[i].push(table.number(cells[column], column));
  });
  if (table.row === 0) throw table.noRows();
  return columns.map((column, i) =>
    tensorOfValues(header[column], { file, column: header[column] }, [table.row], Float64Array.from(values[i])),
  );
}
