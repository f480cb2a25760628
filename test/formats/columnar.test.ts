import { readFileSync } from 'node:fs';
import { Message } from 'apache-arrow/fb/message';
import { Schema } from 'apache-arrow/fb/schema';
import { ByteBuffer } from 'flatbuffers';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { openTable } from '../../src/formats/file.ts';
import { json, refusal, run } from '../support/run.ts';
import { batchedRows, opened, rowsOf } from '../support/tables.ts';

const fixture = (name) => readFileSync(new URL(`tables/${name}`, import.meta.url));
const DAY = '2024-01-02';
const WANTED = { numbers: [2, 1], keys: [0], rows: 64 };
const LOSSES = Array.from({ length: 600 }, (_, row) => [`q${row}`, (row % 8) / 8, row % 3 === 0 ? 1 : 0]);

test.each(['types.parquet', 'types.feather'])('%s gives every type exactly', async (name) => {
  const [header, ...rows] = await rowsOf(fixture(name));
  expect(Object.fromEntries(header.map((title, i) => [title, rows.map((row) => row[i])]))).toEqual({
    int64: [1, null, '9007199254740993'],
    uint8: [0, 1, 255],
    uint64: [0, 1, '18446744073709551615'],
    float16: [0.5, 0.25, 1],
    float32: [Math.fround(0.1), null, 1],
    decimal: ['0.30', null, '-1.25'],
    wide: ['0.123456789012345678', '0.000000000000000000', '1.000000000000000000'],
    dictionary: ['cat', 'dog', 'cat'],
    boolean: [true, false, null],
    day: [DAY, DAY, DAY],
    struct: [{ acc: 1, tags: ['a'] }, null, { acc: null, tags: [] }],
    list: [[{ pass: true }], [], null],
  });
});

test.each([
  ...['snappy', 'gzip', 'zstd', 'brotli', 'lz4', 'polars'].map((name) => `${name}.parquet`),
  ...['lz4.feather', 'zstd.feather', 'polars.feather', 'stream.arrow', 'polars.arrow'],
])('%s is read across its pages and groups, and refused when cut off', async (name) => {
  const bytes = fixture(name);
  expect(await batchedRows(bytes, WANTED)).toEqual(LOSSES);
  for (const length of [12, bytes.length >> 1, bytes.length - 8])
    await expect(batchedRows(bytes.subarray(0, length), WANTED)).rejects.toThrow('cut off or damaged');
});

test('a nested column is read across its pages', async () => {
  const rows = LOSSES.map((_, id) => [{ id, all: Array(id % 3).fill(1) }]);
  expect(await rowsOf(fixture('nested.parquet'))).toEqual([['row'], ...rows]);
});

test("pandas' index comes first, and is marked", async () => {
  expect(await rowsOf(fixture('index.parquet'))).toEqual([
    ['', 'fold', 'a'],
    [1, 'x', 0],
    [0, 'y', 1],
  ]);
  expect(await opened(fixture('index.parquet'), async (file) => (await openTable(file)).indexColumns)).toBe(2);
  expect(await rowsOf(fixture('range.parquet'))).toEqual([
    ['epoch', 'a'],
    [1, 0],
    [2, 1],
  ]);
});

async function columnsOf(name) {
  const [header, ...rows] = await rowsOf(fixture(name));
  return Object.fromEntries(header.map((title, i) => [title, rows.map((row) => row[i])]));
}

const RARE = {
  nanoseconds: ['2023-11-14 22:13:20.123456789', '2023-11-14 22:13:20.123456', '1969-12-31 23:59:59.999999999'],
  microseconds: ['1970-01-01 00:00:00.000001', '1970-01-02', '1970-01-01 00:00:00.001'],
  map: [{ a: { x: 1, y: 'b' } }, {}, null],
  metrics: [{ t: Math.fround(0.7), note: 'a' }, { t: Math.fround(0.1), note: 'b' }, null],
};

test('Parquet keeps every digit of a timestamp, and a cell that is no JSON stays text', async () => {
  expect(await columnsOf('rare.parquet')).toEqual({
    ...RARE,
    bytes: ['\0\x10', '', null],
    json: [{ acc: Number.NaN, n: 2 }, 'not JSON', null],
  });
});

test("Arrow's rarer types are read", async () => {
  expect(await columnsOf('rare.feather')).toEqual({
    ...RARE,
    json: ['{"acc": NaN, "n": 2}', 'not JSON', null],
    bytes: ['0x0010', '0x', null],
    runs: [0.5, 0.5, null],
    views: [[8, 9], [7], []],
    'large views': [[1], null, [2, 3]],
    pairs: [[1, 2], [3, 4], null],
    dictionary: ['y', null, 'x'],
    union: [5, 'z', 6],
    interval: ['interval 1 2 3 0', null, null],
    nothing: [null, null, null],
    last: [0, 1, 1],
  });
  expect(await columnsOf('int128.feather')).toEqual({ wide: [0, -16, String(2n ** 100n)], last: [0, 1, 1] });
  expect(await columnsOf('deltas.arrow')).toEqual({ class: ['a', 'b', 'a', 'c'] });
});

test('a second Arrow stream behind the first is not dropped unseen', async () => {
  const twice = Buffer.concat([fixture('deltas.arrow'), fixture('deltas.arrow')]);
  await expect(rowsOf(twice)).rejects.toThrow('more follows its first table');
});

test.each(['stale.parquet', 'stale.feather'])('the range index in %s is of a shorter table', async (name) => {
  expect(await columnsOf(name)).toEqual({ a: [0, 1, 0, 1] });
});

/** The keys and the numbers of one path. */
function atPath(name, path) {
  return opened(fixture(name), async (file) => {
    const table = await openTable(file);
    const column = table.column(path, 'column');
    const read = [];
    for await (const { rows, keys, values } of table.batches({ numbers: [column], keys: [column] }))
      for (let row = 0; row < rows; row++) read.push([keys[0].text(row), keys[0].isTypedText(row), values[row]]);
    return read;
  });
}

test.each(['rare.parquet', 'rare.feather'])('in %s, a float32 is spelt short and counts exactly', async (name) => {
  const missing = ['', false, Number.NaN];
  expect(await atPath(name, 'metrics.t')).toEqual([
    ['0.7', false, Math.fround(0.7)],
    ['0.1', false, Math.fround(0.1)],
    missing,
  ]);
  expect(await atPath(name, 'map.a.y')).toEqual([['b', true, Number.NaN], missing, missing]);
});

test('one leaf of a nested column is read across its pages', async () => {
  const read = await atPath('nested.parquet', 'row.all[1]');
  expect(read.map(([text]) => text)).toEqual(LOSSES.map((_, row) => (row % 3 === 2 ? '1' : '')));
});

test.each(['heavy.parquet', 'heavy.feather'])('a leaf of %s is read without the text beside it', async (name) => {
  const read = await atPath(name, 'result.loss');
  expect(read.map(([, , loss]) => loss)).toEqual(Array.from({ length: 300 }, (_, row) => row % 2));
});

test.each(['heavy.parquet', 'heavy.feather'])('the 600 MB of text in %s count only if they are used', (name) => {
  const options = { files: { f: fixture(name) }, node: ['--max-old-space-size=64'] };
  expect(json('holdout f --column result.loss', options).inputs).toMatchObject({ n: 300, errors: 150 });
  expect(refusal('holdout f --column result.loss --id result.text', options)).toMatch(/text": .*larger than 512 MB/);
});

test('an INTERVAL column is no reason to refuse a file', () => {
  const schema = [
    { name: 'root', num_children: 2 },
    { name: 'loss', type: 'DOUBLE', repetition_type: 'REQUIRED' },
    {
      name: 'took',
      type: 'FIXED_LEN_BYTE_ARRAY',
      type_length: 12,
      converted_type: 'INTERVAL',
      repetition_type: 'REQUIRED',
    },
  ];
  const columnData = [
    { name: 'loss', data: [0, 1, 1] },
    { name: 'took', data: Array(3).fill(new Uint8Array(12)) },
  ];
  const files = { f: Buffer.from(parquetWriteBuffer({ columnData, schema })) };
  expect(json('holdout f --column loss', { files }).inputs).toMatchObject({ n: 3, errors: 2 });
});

test('a damaged length of a list in the schema of an Arrow file is refused', async () => {
  const bytes = fixture('deltas.arrow');
  const schema = Message.getRootAsMessage(new ByteBuffer(bytes.subarray(8))).header(new Schema());
  const fieldsAt = schema.bb.__vector(schema.bb_pos + schema.bb.__offset(schema.bb_pos, 6));
  bytes.writeInt32LE(2 ** 20, 8 + fieldsAt - 4);
  await expect(rowsOf(bytes)).rejects.toThrow('a list is longer than its message');
});

test('a page that fails its checksum is damage, but only in a column that is read', async () => {
  const bytes = fixture('snappy.parquet');
  bytes[bytes.indexOf('q350') + 1] ^= 1;
  await expect(batchedRows(bytes, WANTED)).rejects.toThrow('cut off or damaged');
  expect(await batchedRows(bytes, { numbers: [2, 1] })).toEqual(LOSSES.map((row) => row.slice(1)));
});

test('encrypted Parquet is named as such', async () => {
  await expect(rowsOf(Buffer.from('PARE\0\0\0\0\0\0\0\0PARE'))).rejects.toThrow('encrypted');
});

test('a Parquet column without a name is damage', async () => {
  const bytes = fixture('snappy.parquet');
  const footer = bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8);
  const [[title]] = await rowsOf(bytes);
  // Two bytes before the name stands the number of its field. This one is of no field.
  bytes[bytes.indexOf(`${String.fromCharCode(title.length)}${title}`, footer) - 1] = 0xf8;
  await expect(rowsOf(bytes)).rejects.toThrow('cut off or damaged: a column has no name');
});

test.each([
  ['a run of two billion values', [0x50, 0x01], [0xfe, 0xff, 0xff, 0xff, 0x07], 'longer than its page'],
  ['a page without the lengths of its levels', [0x15, 0x04, 0x15, 0x00], [0xf5], 'does not fit'],
])('%s is refused, where decoding it would go on and on', (_, sound, changed, message) => {
  const columnData = [
    { name: 'loss', data: LOSSES.slice(0, 40).map((_, i) => i / 64), type: 'DOUBLE', nullable: true },
  ];
  const bytes = Buffer.from(parquetWriteBuffer({ columnData, codec: 'UNCOMPRESSED', statistics: false }));
  bytes.set(changed, bytes.indexOf(Buffer.from(sound)));
  expect(refusal('holdout l', { files: { l: bytes } })).toContain(message);
});

test('a buffer that claims to unpack past the limit is refused', async () => {
  const bytes = fixture('zstd.feather');
  bytes.writeBigUInt64LE(2n ** 40n, bytes.indexOf(Buffer.from('28b52ffd', 'hex')) - 8);
  await expect(rowsOf(bytes)).rejects.toThrow('larger than 512 MB');
});

test('a damaged count of the buffers of a string view is refused', () => {
  const bytes = fixture('polars.arrow');
  // A list of one count, which is 0.
  const counts = Buffer.from('010000000000000000000000', 'hex');
  const messages = [];
  for (let at = bytes.indexOf(counts); at >= 0 && at < 1000; at = bytes.indexOf(counts, at + 1)) {
    const copy = Buffer.from(bytes);
    copy.writeUInt32LE(2 ** 30, at + 4);
    messages.push(run('occam --losses -', { input: copy }).stderr);
  }
  expect(messages.join()).toContain('more buffers than its batch');
});

test.each(['types.parquet', 'types.feather', 'nested.parquet', 'lz4.feather', 'rare.parquet', 'rare.feather'])(
  'a changed byte in %s is never a crash',
  async (name) => {
    const { length } = fixture(name);
    const outcomes = new Set();
    for (let at = 0; at < length; at += Math.ceil(length / 150)) {
      const bytes = fixture(name);
      bytes[at] ^= 0x55;
      outcomes.add(
        await rowsOf(bytes).then(
          () => 'read',
          (error) => (error.name === 'InputError' ? 'refused' : `byte ${at}: ${error.stack}`),
        ),
      );
    }
    // These formats have no checksum over most values, so some changes cannot be seen.
    expect(outcomes).toEqual(new Set(['read', 'refused']));
  },
);
