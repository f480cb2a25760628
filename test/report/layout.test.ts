import Table from 'cli-table3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignedRow, GAP } from '../../src/report/layout.js';

const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';

function rowByCliTable(cells, colWidths, numeric) {
  const table = new Table({
    chars: { ...Object.fromEntries(BORDERS.split(' ').map((part) => [part, ''])), middle: ' '.repeat(GAP) },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
    colWidths,
    colAligns: numeric.map((isNumeric) => (isNumeric ? 'right' : 'left')),
  });
  table.push(cells);
  return table.toString().trimEnd();
}

test('a row is aligned as cli-table3 aligns it', () => {
  const column = fc.record({
    text: fc.stringMatching(/^[a-z0-9.δ█]{0,12}$/),
    room: fc.integer({ min: 1, max: 6 }),
    isNumeric: fc.boolean(),
  });
  const agrees = (columns) => {
    const cells = columns.map(({ text }) => text);
    const widths = columns.map(({ text, room }) => text.length + room - Number(text !== ''));
    const numeric = columns.map(({ isNumeric }) => isNumeric);
    expect(alignedRow(cells, widths, numeric)).toBe(rowByCliTable(cells, widths, numeric));
  };
  fc.assert(fc.property(fc.array(column, { minLength: 1, maxLength: 6 }), agrees), { seed: 1 });
});
