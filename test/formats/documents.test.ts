/** Workbooks, Markdown and YAML. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { plainValue } from '../../src/formats/cells.ts';
import { openDocument, openTable } from '../../src/formats/file.ts';
import { wholeValue } from '../../src/formats/json/document.ts';
import { opened, rowsOf } from '../support/tables.ts';
import { workbookOf, xlsxCell, zipOf } from '../support/writers.ts';

const fixture = (name) => readFileSync(new URL(`tables/${name}`, import.meta.url));
const RESULTS = [
  ['name', 'risk', 'ok', 'when'],
  ['a & b', '0.30', 'TRUE', '1899-12-30 12:00:00'],
  ['c', '0.574', 'FALSE', '#DIV/0!'],
];

test('a sheet is read under its title, with all its digits, and a time is no number', async () => {
  expect(await rowsOf(fixture('title.xlsx'))).toEqual(RESULTS);
});

test('of several sheets, one must be picked', async () => {
  const book = fixture('sheets.xlsx');
  await expect(rowsOf(book)).rejects.toThrow('2 sheets with data: "results", "formulas"');
  for (const sheet of ['results', 'Results', '2']) expect(await rowsOf(book, { sheet })).toEqual(RESULTS);
  await expect(rowsOf(book, { sheet: 'result' })).rejects.toThrow('Did you mean "results"');
  await expect(rowsOf(book, { sheet: 'empty' })).rejects.toThrow('no rows');
});

test('a formula counts by its saved value, if it was ever computed', async () => {
  const formulas = (...values) => [[xlsxCell('loss')], ...values.map((value) => [`<c><f>A1</f><v>${value}</v></c>`])];
  const onLoad = '<calcPr fullCalcOnLoad="1"/>';
  expect(await rowsOf(workbookOf(formulas(0, 1), onLoad))).toEqual([['loss'], ['0'], ['1']]);
  expect(await rowsOf(workbookOf(formulas(0, 0)))).toEqual([['loss'], ['0'], ['0']]);
  await expect(rowsOf(workbookOf(formulas(0, 0), onLoad))).rejects.toThrow('never to have been computed');
  await expect(rowsOf(fixture('sheets.xlsx'), { sheet: 'formulas' })).rejects.toThrow(
    ':2: the formula in column "b" has no saved',
  );
});

test('the formula of a sparkline is not that of the last cell', async () => {
  const rows = ['loss', 1, 0].map((cell) => `<row>${xlsxCell(cell)}</row>`).join('');
  const book = zipOf({
    'xl/workbook.xml': '<workbook><sheet name="one" r:id="a"/><calcPr fullCalcOnLoad="1"/></workbook>',
    'xl/_rels/workbook.xml.rels': '<Relationship Id="a" Type="x/worksheet" Target="one.xml"/>',
    'xl/one.xml': `<worksheet><sheetData>${rows}</sheetData><extLst><xm:f>one!A2:A3</xm:f></extLst></worksheet>`,
  });
  expect(await rowsOf(book)).toEqual([['loss'], ['1'], ['0']]);
});

test.each([2, 300])('an empty row that pandas wrote below %i others is known', async (count) => {
  const book = workbookOf([['loss'], ...Array(count).fill([1]), ['']].map((row) => row.map(xlsxCell)));
  const trailing = await opened(book, async (file) => {
    const table = await openTable(file);
    await table.each(() => {});
    return table.trailing;
  });
  expect(trailing).toEqual([{ line: count + 2, bare: true }]);
});

const TABLE = '| a | b |\n|:--|--:|\n| 0 | 1 |\n';
const ROWS = [
  ['a', 'b'],
  ['0', '1'],
];

test.each([
  TABLE,
  TABLE.replaceAll('\n', '\r\n'),
  `# Results\n\nWe ran it, twice.\n\n${TABLE}\nMore text, with | a bar in it.\n`,
  `\`\`\`markdown\n${TABLE}\`\`\`\n`,
  `<!--\n${TABLE.replace('0', '1')}-->\n${TABLE}`,
  'a | b\n--- | ---\n**0** | `1`',
])('the Markdown %j is one table', async (text) => {
  expect(await rowsOf(text)).toEqual(ROWS);
});

test('no row and no table of a Markdown file is dropped unasked', async () => {
  const two = `# Train\n${TABLE.replace('1', '0')}\n## Test\n${TABLE}`;
  await expect(rowsOf(two)).rejects.toThrow('2 tables with data: "Train", "Test"');
  expect(await rowsOf(two, { sheet: 'test' })).toEqual(ROWS);
  await expect(rowsOf(`${TABLE}\n| 1 | 1 |\n`)).rejects.toThrow(':5: this row is cut off');
  await expect(rowsOf(`${TABLE}1\n`)).rejects.toThrow(':4: the row has 1 cell');
  await expect(rowsOf(`${TABLE}| 1 |\n`)).rejects.toThrow(':4: the row has 1 cell');
});

const OUTPUTS = '| id | loss | output |\n|---|---|---|\n| a | 0 | ok |\n';
const BARLESS = 'id | loss | output\n---|---|---\na | 0 | ok\n';

test.each([
  ['a block of code', `${OUTPUTS}| b | 1 | \`\`\`python\nprint(1)\n\`\`\` |\n| c | 1 | ok |\n`, 4],
  ['a line break', `${OUTPUTS}| b | 1 | one\n\ntwo |\n| c | 1 | ok |\n`, 4],
  ['a line that looks like a row', `${OUTPUTS}| b | 1 | so\nx | 0 | y |\n| c | 1 | ok |\n`, 4],
  ['a table in a cell', `${OUTPUTS}| b | 1 | see\n\n${TABLE} |\n| c | 1 | ok |\n`, 4],
  ['a block of code, with no outer bars', `${BARLESS}b | 1 | \`\`\`\nx\n\`\`\`\nc | 1 | ok\n`, 4],
  ['a line break before rows with sentences', `${BARLESS}b | 1 | one\ntwo\nc | 1 | it is wrong\n`, 6],
  ['a fence that never closes', `${OUTPUTS}\`\`\`\nx\n| c | 1 | ok |\n`, 6],
  ['a comment', `${OUTPUTS}<!--\n| c | 1 | ok |\n-->\n`, 5],
])('a Markdown table does not end at %s', async (_, text, line) => {
  await expect(rowsOf(text, { sheet: '1' })).rejects.toThrow(`:${line}: this row is cut off`);
});

test.each([
  ['a last row with no closing bar', `${OUTPUTS}| b | 1 | ok\n\nThat is all.\n`],
  ['a row with no closing bar amid others', `${OUTPUTS.replace('ok |', 'ok')}| b | 1 | ok |\n`],
  ['code below it', `${OUTPUTS}| b | 1 | ok |\n\`\`\`sh\ncat x | sort | uniq\n\`\`\`\n`],
  ['a row of dashes', `${OUTPUTS}| - | - | - |\n`],
])('a Markdown table may have %s', async (_, text) => {
  expect(await rowsOf(text)).toHaveLength(3);
});

test.each([
  ['delimited', `answer,loss\n"see\n${TABLE}",1\n`],
  ['delimited', `answer,loss\n"a 5\\" nail\n${TABLE}",1\n`],
  ['delimited', 'a|b\n0|1\n'],
  ['delimited', 'Results: run 3\na,b\n0,1\n'],
  ['delimited', 'q: one,0\nq: two,1\n'],
  ['delimited', '-1\n-\n'],
  ['delimited', '1 3:0.5 4:1\n'],
  ['delimited', 'Results:\n  a b\n  0 1\n'],
  ['delimited', 'PAR1,PAR2\n0,1\n'],
  ['yaml', '# claims\n---\n- name: a, b\n  n: 5\n'],
  ['yaml', 'svm: [0, 1]\nknn: [1, 1]\n'],
  ['yaml', 'svm:\n- 0\n- 1\n'],
  ['yaml', '- {n: 1, risk: 0}\n'],
  ['yaml', 'svm: 0.5'],
  ['yaml', `- n: 5\n  note: |\n${TABLE.replace(/^\|/gm, '   |')}`],
  ['json', '{"a": [0, 1]}'],
])('%s is the format of %j', async (format, text) => {
  expect(await opened(text, async (file) => file.format)).toBe(format);
});

const yaml = (text, numbersAsText = false) =>
  opened(text, async (file) => plainValue(await wholeValue('f', await openDocument(file, numbersAsText))), 'f.yaml');

test('YAML keeps typed digits where asked, and exact labels always', async () => {
  const text = 'a: 0.210\nb: 1e-5\nc: no\nd: 007\ne: 9007199254740993\nf: ~\n1.0: true\n';
  const exact = { c: 'no', d: '007', e: '9007199254740993', f: null, '1.0': true };
  expect(await yaml(text)).toEqual({ a: 0.21, b: 1e-5, ...exact });
  expect(await yaml(text, true)).toEqual({ a: '0.210', b: '1e-5', ...exact });
});

test('a float may be tagged, and written as a whole number', async () => {
  expect(await yaml('- !!float 0\n- !!float "-1"\n- !!float 0.5\n- !!int 1\n- 2\n')).toEqual([0, -1, 0.5, 1, 2]);
});

test('anchors and merges are followed', async () => {
  expect(await yaml('- &base {n: 5, kl: 1}\n- {kl: 2, <<: *base}\n')).toEqual([
    { n: 5, kl: 1 },
    { n: 5, kl: 2 },
  ]);
});

const laughs = Array.from({ length: 12 }, (_, i) => `k${i + 1}: &k${i + 1} [${Array(9).fill(`*k${i}`).join(', ')}]`);

test.each([
  ['a: 1\na: 2\n', ':2: the name "a" is repeated'],
  ['a: 1\n---\na: 2\n', ':2: a second YAML document'],
  ['a: [1\nb: 2\n', 'cannot be read'],
  ['a: !!python/object/apply:numpy.dtype [f8]\n', 'safe_dump'],
  ['a: !!omap [b: 1]\n', 'does not read !!omap'],
  ['- 0\n'.repeat(2 ** 20), 'more than 1,500,000 values and marks'],
  ['a: &a [*a]\n', 'no anchor'],
  [`k0: &k0 1\n${laughs.join('\n')}`, 'which is the limit'],
  [`a: ${'['.repeat(100)}${']'.repeat(100)}`, 'nested more than 64'],
  [`a: ${'x'.repeat(2 ** 23)}`, 'larger than 8 MB'],
])('YAML is refused: %#', async (text, message) => {
  await expect(yaml(text)).rejects.toThrow(message);
});

test('records under "data" are not taken in place of a list that is named for what is wanted', async () => {
  const read = (document) => rowsOf(JSON.stringify(document), { listKeys: ['hypotheses', 'losses'] });
  const data = [{ a: '0', b: '1' }];
  for (const losses of [[{ loss: 1 }], [1]])
    await expect(read({ data, losses })).rejects.toThrow('the rows could be those of "data" or of "losses"');
  expect(await read({ hypotheses: ['a', 'b'], data })).toEqual(ROWS);
  expect(await read({ losses: data, data: [{ x: 0 }] })).toEqual(ROWS);
});
