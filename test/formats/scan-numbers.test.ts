/** Long runs of numbers, against Number. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cursor, scanNumbers } from '../../src/formats/delimited/scan-numbers.ts';

function scan(text, count, width) {
  const [bytes, block] = [Buffer.from(`${text}\0\0\0\0`), new Float64Array(count)];
  const end = scanNumbers(bytes, new DataView(bytes.buffer, bytes.byteOffset), 0, 44, 46, block, 0, count - 1, width);
  return { end, block };
}

test('digits with an exponent that are cut from a midpoint of two doubles round as Number does, or are declined', () => {
  let taken = 0;
  const parts = [
    fc.bigInt(2n ** 52n, 2n ** 53n - 1n),
    fc.integer({ min: 54, max: 350 }),
    fc.integer({ min: 8, max: 23 }),
  ];
  const agrees = fc.property(...parts, (significand, shift, decimals) => {
    const digits = String((2n * significand + 1n) * 5n ** BigInt(shift));
    const text = `${digits[0]}.${digits.slice(1, 1 + decimals)}e-${String(shift + 1 - digits.length).padStart(2, '0')}`;
    const { end, block } = scan(`${text}\n`, 1, 1);
    if (end >= 0) taken++;
    return end < 0 || block[0] === Number(text);
  });
  fc.assert(agrees, { seed: 7, numRuns: 20_000 });
  expect(taken).toBeGreaterThan(14_000);
});

const FORMS = [String, (x) => x.toFixed(6), (x) => `${Math.round(x)}`, (x) => (99 * x).toFixed(2), (x) => ` ${-x}`];
const cells = Array.from({ length: 900 }, (_, i) => FORMS[Math.floor(i / 7) % 5](Math.sin(i + 1) ** 2));
const rowsOf = (all, width, ending) => all.map((cell, i) => cell + ((i + 1) % width ? ',' : ending)).join('');

test.each([
  [1, '\n'],
  [3, '\r\n'],
  [300, '\n'],
])('rows of %d cells that end in %j are read in one call', (width, ending) => {
  const text = rowsOf(cells, width, ending);
  const { end, block } = scan(text, 900, width);
  expect([end, ...block]).toEqual([text.length - 1, ...cells.map(Number)]);
});

test.each([
  ['a word', rowsOf(cells.with(500, 'NA'), 3, '\n'), 500],
  ['a short row', rowsOf(cells.slice(0, 500), 3, '\n').replace(/,$/, '\n0,0,0\n'), 499],
  ['a long row', rowsOf(cells.with(500, '0,0'), 3, '\n'), 500],
])('%s stops the scan at its cell', (_, text, index) => {
  expect([scan(text, 900, 3).end, cursor.index]).toEqual([-1, index]);
});
