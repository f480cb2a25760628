/** One table in each format. `rows` hold numbers, booleans and text. */
import { crc32 } from 'node:zlib';
import { Table, tableToIPC, Utf8, vectorFromArray } from 'apache-arrow';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { stringify } from 'yaml';

/** A ZIP archive of stored entries. */
export function zipOf(files) {
  const [locals, listed] = [[], []];
  const numbers = (...pairs) =>
    Buffer.concat(pairs.map(([value, size]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const common = numbers(
      [20, 2],
      [0, 4],
      [0, 4],
      [crc32(data), 4],
      [data.length, 4],
      [data.length, 4],
      [name.length, 4],
    );
    const offset = numbers([0, 4], [0, 2], [0, 4], [Buffer.concat(locals).length, 4]);
    listed.push(Buffer.from('PK\x01\x02\x14\0'), common, offset, name);
    locals.push(Buffer.from('PK\x03\x04'), common, name, data);
  }
  const [body, directory, count] = [Buffer.concat(locals), Buffer.concat(listed), listed.length / 4];
  const end = numbers([0, 4], [count, 2], [count, 2], [directory.length, 4], [body.length, 4], [0, 2]);
  return Buffer.concat([body, directory, Buffer.from('PK\x05\x06'), end]);
}

/** The parts of a workbook of one sheet. Each is XML: the cells of its rows, its settings, and what follows its rows. */
export function workbookParts(rows, settings = '', afterRows = '') {
  const data = rows.map((cells) => `<row>${cells.join('')}</row>`).join('');
  return {
    'xl/workbook.xml': `<workbook><sheets><sheet name="one" r:id="a"/></sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="a" Type="x/worksheet" Target="one.xml"/></Relationships>',
    'xl/one.xml': `<worksheet><sheetData>${data}</sheetData>${afterRows}</worksheet>`,
  };
}

export const workbookOf = (...content) => zipOf(workbookParts(...content));

export function xlsxCell(cell) {
  if (typeof cell !== 'string') return `<c t="${typeof cell === 'number' ? 'n' : 'b'}"><v>${Number(cell)}</v></c>`;
  return `<c t="inlineStr"><is><t>${cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is></c>`;
}

const records = (header, rows) => rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
const column = (rows, i) => rows.map((row) => row[i]);
const PARQUET_TYPES = { number: 'DOUBLE', boolean: 'BOOLEAN', string: 'STRING' };

const arrow = (kind) => (header, rows) => {
  const vector = (i) => vectorFromArray(column(rows, i), typeof rows[0][i] === 'string' ? new Utf8() : undefined);
  return Buffer.from(tableToIPC(new Table(Object.fromEntries(header.map((name, i) => [name, vector(i)]))), kind));
};

export const WRITERS = {
  csv: (header, rows) =>
    [header, ...rows]
      .map((row) => `${row.map((cell) => (typeof cell === 'string' ? `"${cell.replaceAll('"', '""')}"` : cell))}\n`)
      .join(''),
  jsonl: (header, rows) =>
    records(header, rows)
      .map((record) => `${JSON.stringify(record)}\n`)
      .join(''),
  yaml: (header, rows) => stringify(records(header, rows)),
  markdown: (header, rows) =>
    [header, header.map(() => '---'), ...rows]
      .map((row) => `| ${row.map((cell) => String(cell).replace(/[|*_`\\]/g, '\\$&')).join(' | ')} |\n`)
      .join(''),
  xlsx: (header, rows) => workbookOf([header, ...rows].map((row) => row.map(xlsxCell))),
  feather: arrow('file'),
  arrow: arrow('stream'),
  parquet(header, rows) {
    const columnData = header.map((name, i) => ({
      name,
      data: column(rows, i),
      type: PARQUET_TYPES[typeof rows[0][i]],
    }));
    return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 130 }));
  },
};
