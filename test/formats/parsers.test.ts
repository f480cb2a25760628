/** The fast path against the general parser, and the general parsers against independent ones. */
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainValue } from '../../src/formats/cells.ts';
import { DelimitedTable } from '../../src/formats/delimited/delimited.ts';
import { RecordReader } from '../../src/formats/delimited/records.ts';
import { scanNumbers } from '../../src/formats/delimited/scan-numbers.ts';
import { splitRecord } from '../../src/formats/delimited/split.ts';
import { openJson, wholeValue } from '../../src/formats/json/document.ts';
import { blobOf, streamOf } from '../../src/formats/source.ts';

const check = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 7, numRuns });
/** The size of the reader's first window, which decides where the text is cut. */
const windows = fc.integer({ min: 1, max: 600 });
const streamed = (text) => streamOf(blobOf(Buffer.from(text)));
const tableOf = (text, options = {}, window = 2 ** 16) =>
  new DelimitedTable('t', new RecordReader('t', streamed(text), window)).open(options);

const digits = (most) =>
  fc.string({ unit: fc.constantFrom(...'0123456789'), minLength: 1, maxLength: most, size: 'max' });
const unit = fc.nat(2 ** 31 - 1).map((seed) => Math.sin(seed) ** 2);
const plainNumber = fc.oneof(
  fc.constantFrom('0', '1', '10', '-1', '+0.5', '0.0', '1e-400', '1E5', '007'),
  unit.map(String),
  unit.map((value) => value.toFixed(6)),
  fc.tuple(unit, fc.integer({ min: -40, max: 0 })).map(([value, power]) => (value * 10 ** power).toExponential(18)),
  fc.tuple(digits(4), digits(26)).map((parts) => parts.join('.')),
);
const oddCell = fc.constantFrom(
  '"0.5"',
  'True',
  '50%',
  '.5',
  '5.',
  ' 1',
  '1_0',
  '1e',
  '1.2.3',
  '0x1',
  'NA',
  '1e+',
  '-',
  '1 2',
  '',
  '""',
  '1 ',
  'cat',
  '"a\nb"',
  '5" nail',
  '9007199254740993',
  '1.200',
  '\xa0',
);

/** All that the batches say, up to the first error. */
async function readRows(table, wanted, fast) {
  const rows = [];
  let scanned = 0;
  const { scan } = table;
  table.scan = (batch) => {
    scanned -= batch.rows;
    if (fast) scan.call(table, batch);
    scanned += batch.rows;
  };
  try {
    for await (const { rows: count, values, nonNumbers, keys, lines, gaps, hadTrueOrFalse } of table.batches({
      ...wanted,
      rows: 7,
    })) {
      const texts = keys.map((key) => Array.from({ length: count }, (_, row) => key.text(row)));
      const numbers = [...values.subarray(0, count * wanted.numbers.length)];
      rows.push(JSON.stringify([numbers, [...nonNumbers].sort(), texts, [...lines.subarray(0, count)], gaps]));
      if (count === 7) rows.push([...hadTrueOrFalse]);
    }
  } catch (error) {
    rows.splice(-1, Array.isArray(rows.at(-1)) ? 1 : 0);
    rows.push(error.message);
  }
  return { rows, scanned };
}

test('the fast path equals the general parser on random tables, cut anywhere', async () => {
  const cell = fc.oneof({ arbitrary: plainNumber, weight: 10 }, { arbitrary: oddCell, weight: 1 });
  const ending = fc.oneof(
    { arbitrary: fc.constantFrom('\n', '\r\n'), weight: 40 },
    { arbitrary: fc.constantFrom('\r', '\n\n', '|\n', '|1\n', '\n|||\n', ' \n'), weight: 3 },
  );
  const row = fc.record({
    id: fc.constantFrom(
      '7',
      'é.png',
      '"x"',
      '"a|b"',
      '"a""b"',
      '" y"',
      'a long name ',
      '"a long one, ""é"""',
      'a\xa2\xacb',
      '"a\r\nb"',
      '',
    ),
    cells: fc.array(cell, { minLength: 4, maxLength: 4 }),
    ending,
  });
  const dialect = fc.constantFrom(
    ['comma', ',', '.'],
    ['tab', '\t', '.'],
    ['space', ' ', '.'],
    ['semicolon', ';', ','],
    ['semicolon', ';', '.'],
  );
  const columns = fc.oneof(
    fc.constantFrom([], [0], [1, 2, 3, 4]),
    fc.subarray([0, 1, 2, 3, 4]),
    fc.shuffledSubarray([0, 1, 2, 3, 4]),
  );
  let fastRows = 0;
  await check(
    1200,
    fc.array(row, { minLength: 20, maxLength: 40 }),
    dialect,
    fc.nat(1),
    fc.integer({ min: 1, max: 4 }),
    fc.tuple(columns, columns),
    windows,
    async (rows, [name, separator, mark], ids, width, picks, window) => {
      const line = ({ id, cells, ending }) =>
        [...(ids ? [id] : []), ...cells.slice(0, width).map((text) => text.replace('.', mark))].join('|') + ending;
      // The first 200 records are a sample, which never takes the fast path.
      const sample = line({ id: 'x', cells: ['0.5', '0', '1', '0'], ending: '\n' }).repeat(200);
      const text = (sample + rows.map(line).join('')).replaceAll('|', separator);
      const [numbers, keys] = picks.map((picked) => picked.filter((column) => column < ids + width));
      const options = { separator: name, header: 'yes' };
      const fast = await readRows(await tableOf(text, options, window), { numbers, keys }, true);
      expect(fast.rows).toEqual((await readRows(await tableOf(text, options), { numbers, keys }, false)).rows);
      fastRows += fast.scanned;
    },
  );
  expect(fastRows).toBeGreaterThan(3000);
});

test('the scanner rounds as Number does, or declines', () => {
  const block = new Float64Array(1);
  let taken = 0;
  // Decimals that lie on or next to the midpoint of two doubles are the hard ones.
  const midpoints = fc
    .tuple(fc.bigInt(2n ** 52n, 2n ** 53n - 1n), fc.integer({ min: 1, max: 9 }), fc.bigInt(-1n, 1n))
    .map(([significand, power, nudge]) => `${(2n * significand + 1n) * 5n ** BigInt(power) + nudge}e-${power}`);
  const nearMidpoints = fc
    .tuple(fc.bigInt(2n ** 52n, 2n ** 53n - 1n), fc.integer({ min: 17, max: 21 }), fc.integer({ min: 54, max: 62 }))
    .map(([significand, decimals, shift]) => {
      const scaled = ((2n * significand + 1n) * 10n ** BigInt(decimals)) >> BigInt(shift);
      return `0.${String(scaled).padStart(decimals, '0')}`;
    });
  const agrees = fc.property(fc.oneof(plainNumber, midpoints, nearMidpoints), (text) => {
    const bytes = Buffer.from(`${text}\n\0\0\0\0`);
    if (scanNumbers(bytes, new DataView(bytes.buffer, bytes.byteOffset), 0, 44, 46, block, 0, 0, 1) < 0) return true;
    taken++;
    return Object.is(block[0], Number(text));
  });
  fc.assert(agrees, { seed: 7, numRuns: 45_000 });
  expect(taken).toBeGreaterThan(30_000);
});

test('records and cells are those that were written, and that csv-parse reads', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab1é ,;"\n\t'), maxLength: 6 });
  const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 6 });
  const trimmed = (rows) => rows.map((row) => row.map((text) => text.trim()));
  const written = (text) => (/[,;"\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  await check(
    600,
    table,
    fc.constantFrom(',', ';', '\t'),
    fc.constantFrom('\n', '\r\n'),
    windows,
    async (rows, delimiter, newline, window) => {
      const text = rows.map((row) => row.map(written).join(delimiter)).join(newline);
      const records = new RecordReader('t', streamed(text), 1 + (window % 20));
      const found = [];
      while (await records.reader.fill())
        for (let record = records.next(); record !== undefined; record = records.next())
          found.push(splitRecord(record, delimiter));
      expect(found).toEqual(trimmed(rows));
      expect(found).toEqual(trimmed(parse(text, { delimiter, relaxColumnCount: true })));
    },
  );
});

test('a quoted cell may follow a space', () => {
  expect(splitRecord('a, "b,c"', ',')).toEqual(['a', 'b,c']);
});

async function readJson(text) {
  return wholeValue('t', await openJson({ name: 't', head: Buffer.from(text), stream: streamed(text) }, false));
}

test('JSON is read as JSON.parse reads it, cut anywhere', async () => {
  const record = fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: 'grapheme' }));
  await check(
    100,
    fc.array(record, { minLength: 2 }),
    fc.nat(2),
    fc.boolean(),
    windows,
    async (values, indent, lines, cut) => {
      const texts = values.map((value) => JSON.stringify(value, null, indent));
      const gap = ' '.repeat(2 ** 18 - texts[0].length - (cut % 100));
      const text = lines ? `${texts[0]}${gap}${texts.slice(1).join('\n')}` : `[${texts[0]}${gap},${texts.slice(1)}]`;
      const exact = JSON.stringify(plainValue(await readJson(text)), (_, v) =>
        /^-?\d{16,}$/.test(typeof v === 'string' && v) ? +v : v,
      );
      expect(exact).toEqual(JSON.stringify(values));
    },
  );
});

test('what JSON.parse would lose is kept, or refused', async () => {
  expect([...(await readJson('{"b": NaN, "2": 9007199254740993, "1": 0}'))]).toEqual([
    ['b', Number.NaN],
    ['2', '9007199254740993'],
    ['1', 0],
  ]);
  expect([...(await readJson('{"b": 1, "2": 1}')).keys()]).toEqual(['b', '2']);
  await expect(readJson('{"a": 0}\n{"a": {"b": 0, "b": 1}}')).rejects.toThrow('t:2: the name "b" is repeated');
});

test('a batch tells of empty rows, truths, inexact labels and a last line with no end', async () => {
  const table = await tableOf('id,a,b\nx,True,007\n,,\n\ny,0.5,9007199254740993\nz,1,0.2');
  const seen = [];
  for await (const batch of table.batches({ numbers: [1, 2], keys: [0] }))
    seen.push(
      [...batch.values.subarray(0, 6)],
      [...batch.nonNumbers],
      [...batch.hadTrueOrFalse],
      batch.gaps,
      batch.place(1, 2),
    );
  expect(seen).toEqual([
    [1, Number.NaN, 0.5, Number.NaN, 1, 0.2],
    [
      [1, '007'],
      [3, '9007199254740993'],
    ],
    [1, 0],
    [
      { row: 1, line: 3, bare: true },
      { row: 1, line: 4, bare: false },
    ],
    { file: 't', line: 5, column: 'b' },
  ]);
  expect(table.unended).toBe('0.2');
});

test.each([
  ['0,1\n1,1\n', true],
  ['0.01,0.1,1.0\n0.5,0.2,0.1\n', true],
  ['1,0\n1,1\n', false],
  ['a,b\n', false],
])('the first row of %j could be a header: %s', async (text, maybe) => {
  expect((await tableOf(text)).maybeHeader).toBe(maybe);
});

async function keysOf(table, keys) {
  const rows = [];
  for await (const batch of table.batches({ numbers: [], keys }))
    for (let row = 0; row < batch.rows; row++) rows.push(batch.keys.map((key) => key.text(row)));
  return rows;
}

test('backslashes are escapes in a file as Spark writes it, and text in a standard one', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab ,"\\\n'), maxLength: 8 });
  const spark = (text) => (/[,"\n]/.test(text) ? `"${text.replace(/["\\]/g, '\\$&')}"` : text);
  const standard = (text) => (/[,"\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const opening = fc.constantFrom('say "hi", please', 'ends with "', '"', 'a "\nb', '5" x', '{"a": "b"}');
  const rest = fc.array(cell, { minLength: 5 });
  await check(400, fc.constantFrom(0, 300), opening, rest, windows, async (plain, first, cells, window) => {
    const rows = [...Array(plain).fill('x'), first, 'a, b', ...Array(200).fill('y'), ...cells].map((text, i) => [
      `${i}`,
      text,
      '1',
    ]);
    for (const written of [spark, standard]) {
      const text = `id,text,loss\n${rows.map((row) => `${row.map(written)}\n`).join('')}`;
      const expected = rows.map((row) => row.map((one) => one.trim()));
      expect(await keysOf(await tableOf(text, {}, window), [0, 1, 2])).toEqual(expected);
      expect(await keysOf(await tableOf(text, {}, window), [0, 2])).toEqual(expected.map(([id]) => [id, '1']));
    }
  });
});

test.each([
  ['bits;risk\n1.200;1\n', undefined],
  ['bits;risk\n1.200;0,5\n', '1200'],
  ['bits;risk\n1.200;0.5\n', '1.200'],
  ['bits,risk\n1.200,1\n', '1.200'],
])('a count of 1.200 in %j is %s', async (text, read) => {
  const table = await tableOf(text);
  if (read) expect(table.decimal('1.200', 0, true)).toBe(read);
  else expect(() => table.decimal('1.200', 0, true)).toThrow('could be 1200 or 1.2');
});
