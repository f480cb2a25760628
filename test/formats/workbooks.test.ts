/** What a workbook can hide: formulas that were never computed, rows of totals, and merged cells. */
import { expect, test } from 'vitest';
import { openTable } from '../../src/formats/file.ts';
import { opened, rowsOf } from '../support/tables.ts';
import { workbookOf, workbookParts, xlsxCell, zipOf } from '../support/writers.ts';

const ON_LOAD = '<calcPr fullCalcOnLoad="1"/>';
const EMPTY = '<c/>';
const formula = (text, value = '', shared = '') => `<c><f ${shared}>${text}</f><v>${value}</v></c>`;
const cells = (...values) => values.map((value) => (String(value).startsWith('<c') ? value : xlsxCell(value)));
const many = (count, ...values) => Array(count).fill(cells(...values));

/** Reads some columns to the end, and gives the table and the number of its rows. */
function read(book, numbers, options = {}, prepare = (_) => {}) {
  return opened(book, async (file) => {
    const table = await openTable(file, options);
    prepare(table);
    let rows = 0;
    for await (const batch of table.batches({ numbers })) rows += batch.rows;
    return { rows, guesses: table.guesses, notes: table.notes };
  });
}

test('zeros that were saved for formulas are refused far down, and beside a column that was computed', async () => {
  const rows = [cells('a', 'b'), ...many(300, 1, formula('1', 1)), ...many(5, formula('1', 0), formula('1', 1))];
  await expect(read(workbookOf(rows, ON_LOAD), [0, 1])).rejects.toThrow(
    /column "a": every result of its 5 formulas is 0/,
  );
  expect(await read(workbookOf(rows, ON_LOAD), [1])).toMatchObject({ rows: 305, guesses: [] });
});

test('in a workbook that does not ask to be computed, they are a guess', async () => {
  const rows = [cells('a', 'b', 'c'), ...many(3, formula('1', 0), 0, formula('1', 0)), cells(0, 0, formula('1', 1))];
  const { guesses } = await read(workbookOf(rows), [0, 1, 2]);
  expect(guesses).toEqual([
    {
      id: 'zero-formulas',
      text: expect.stringContaining('the column "a" has'),
      remedy: expect.stringContaining('Recalculate'),
    },
  ]);
  expect((await read(workbookOf(rows), [1, 2])).guesses).toEqual([]);
});

test.each([1, 300])('a formula with no value below %i rows is refused only in a used column', async (count) => {
  const book = workbookOf([cells('a', 'b'), ...many(count, 0, 1), cells(0, formula('1-A2'))]);
  await expect(read(book, [1])).rejects.toThrow(`:${count + 2}: the formula in column "b" has no saved value`);
  expect((await read(book, [0])).rows).toBe(count + 1);
});

const LOSSES = [cells('id', 'loss'), cells('p', 0), cells('q', 1), cells('r', 1)];

test.each([
  'AVERAGE(B2:B4)',
  'SUM($B$2:$B$4)/3',
  '(B2+B3+B4)/3',
  'one!B2+SUM(one!B3:B4)',
  'SUM(B2:INDEX(B:B,ROW()-1))',
  'SUBTOTAL(101,Table1[loss])',
  'COUNTIF(A2:B4,"1")',
])('a row with =%s is no example, whatever its label', async (text) => {
  const book = workbookOf([...LOSSES, cells('s', formula(text, 0.5))]);
  await expect(read(book, [1])).rejects.toThrow(':5: the formula in column "loss" sums up its own column');
  expect(await read(book, [1], {}, (table) => Object.assign(table, { allowsTotals: true }))).toMatchObject({
    rows: 4,
    notes: [{ id: 'footer' }],
  });
});

test.each([
  'IF(C5=D5,0,1)',
  'B4',
  'AVERAGE(tries!B2:B4)',
  "AVERAGE('all tries'!B2:B4)",
  'LOG10(C5)+LEN("B2:B4")',
  'MAX(C5:F5)',
  'Other[[#This Row],[loss]]',
])('a row with =%s is an example', async (text) => {
  expect((await read(workbookOf([...LOSSES, cells('s', formula(text, 1))]), [1])).rows).toBe(4);
});

test('a total is also found above the rows, and where it was filled in from another column', async () => {
  const above = [LOSSES[0], cells('all', formula('AVERAGE(B3:B5)', 0.5)), ...LOSSES.slice(1)];
  await expect(read(workbookOf(above), [1])).rejects.toThrow(':2: the formula');
  const shared = 't="shared" si="0"';
  const filled = [cells('a', 'b'), ...many(2, 0, 1), [formula('SUM(A2:A3)', 0, shared), formula('', 2, shared)]];
  await expect(read(workbookOf(filled), [1])).rejects.toThrow(':4: the formula in column "b" sums up');
});

test('a last row that sums up another column is no example either', async () => {
  const book = workbookOf([...LOSSES, cells('s', formula('COUNTIF(A2:A4,"p")/3', 0.3))]);
  await expect(read(book, [1])).rejects.toThrow(':5: the formula in column "loss" sums up the rows above');
});

test('a column that counts its rows with a formula has no total', async () => {
  const counting = [2, 3, 4].map((line) => cells(formula(`MAX(A$1:A${line - 1})+1`, line - 1), 0));
  expect((await read(workbookOf([cells('id', 'loss'), ...counting]), [0, 1])).rows).toBe(3);
});

test('in a turned table, a column that sums up the rows is the footer', async () => {
  const book = workbookOf([cells('name', 'p', 'q', 'r'), cells('svm', 0, 1, formula('AVERAGE(B2:C2)', 0.5))]);
  await expect(read(book, [1, 2, 3], { transpose: true })).rejects.toThrow('sums up its own row');
  expect((await read(book, [1, 2, 3])).rows).toBe(1);
});

test("the total row of one of Excel's tables is refused, even with typed values", async () => {
  const withTable = (settings) =>
    zipOf({
      ...workbookParts(LOSSES),
      'xl/_rels/one.xml.rels': '<Relationship Id="t" Type="x/table" Target="tables/table1.xml"/>',
      'xl/tables/table1.xml': `<table ref="A1:B4" ${settings}/>`,
    });
  await expect(read(withTable('totalsRowCount="1"'), [1])).rejects.toThrow(':4: this is the total row');
  expect((await read(withTable('totalsRowShown="0"'), [1])).rows).toBe(3);
});

const merging = (...areas) => `<mergeCells>${areas.map((area) => `<mergeCell ref="${area}"/>`).join('')}</mergeCells>`;

test('a merged cell gives its value to all its rows', async () => {
  const rows = [cells('loss', 'id'), cells(0, 'p'), ...many(300, 1), cells(0, 'q'), cells(1, EMPTY)];
  const ids = (await rowsOf(workbookOf(rows, '', merging('B2:B302')))).map(([, id]) => id);
  expect(ids).toEqual(['id', ...Array(301).fill('p'), 'q', '']);
});

test('that the rows under one merged loss are separate examples is a guess', async () => {
  const book = workbookOf([cells('loss', 'turn'), cells(0, 'hello'), cells(EMPTY, 'bye')], '', merging('A2:A3'));
  expect(await read(book, [0], { numbersAreSeparate: true })).toMatchObject({
    rows: 2,
    guesses: [{ id: 'separate-examples' }],
  });
  expect((await read(book, [0])).guesses).toEqual([]);
});

test('an example whose cells are all merged down two lines counts once', async () => {
  const rows = [cells('a', 'b'), cells(0, 1), [], cells(1, 1), []];
  const book = workbookOf(rows, '', merging('A2:A3', 'B2:B3', 'A4:A5', 'B4:B5'));
  expect((await read(book, [0, 1])).rows).toBe(2);
});

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['in UTF-16', (name, text) => [name, utf16(text)]],
  ['in big-endian UTF-16', (name, text) => [name, utf16(text).swap16()]],
  ['named in another case', (name, text) => [name.toUpperCase(), text]],
  ['named with backslashes', (name, text) => [name.replaceAll('/', '\\'), text]],
])('parts may be %s', async (_, change) => {
  const parts = workbookParts([cells('id', 'é'), cells('p', 0), cells(EMPTY, 1)], '', merging('A2:A3'));
  const changed = Object.fromEntries(Object.entries(parts).map(([name, text]) => change(name, text)));
  expect(await rowsOf(zipOf(changed))).toEqual([
    ['id', 'é'],
    ['p', '0'],
    ['p', '1'],
  ]);
});
