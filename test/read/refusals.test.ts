import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { refused } from './losses.ts';

const many = (row) => row.repeat(5000);
const zipped = gzipSync(`a,b\n${many('0,1\n')}`, { level: 0 });
const flipped = Buffer.from(zipped);
flipped[flipped.lastIndexOf('0,1')] = '1'.charCodeAt(0);

test.each([
  ['a loss above 1', 'knn,svm\n0,1\n1,1.7\n', /l\.csv:3, column "svm": 1\.7 is outside \[0, 1\].*--max-loss/],
  [
    'a loss above 1, far down',
    `i,a,b\n${many('x,0,1\r\n')}\nx,0,1\nx,2.5,0\n${many('x,0,1\n')}`,
    /l\.csv:5004, column "a": 2\.5/,
  ],
  ['a negative loss', 'a\n-0.5\n', /:2, column "a": -0\.5/],
  ['an empty cell', 'a,b\n0,1\n1,\n', /:3, column "b": the value is missing/],
  ['a row of NA under the header', 'a,b\nNA,NA\n0,1\n', /:2, column "a": the value is missing \(NA\)/],
  ["pandas' missing value in a lone column", 'a\n0\n""\n1\n', /:3, column "a": the value is missing/],
  ['a word', 'a,b\n0,1\n1,1\nx,0\n', /:4, column "a": "x" is not a number/],
  ['a word under a lone header', 'a\nx\n0\n1\n', /:2, column "a": "x" is not a number/],
  ['a cut-off row', 'a,b,c\n0,1,0\n1,1,0\n0,', /:4: the row has 2 cells, and the header has 3/],
  ['a long row', 'a,b\n0,1\n1,1\n0,1,1\n', /:4: the row has 3 cells/],
  ['rows that are all long, with no row names', 'a,b\n0,1,1\n0,1,1\n1,0,0\n', /:2: the row has 3 cells/],
  ['a header that lacks a name, over fractions', 'a,b\n0.5,1,1\n0.25,1,1\n0.75,0,0\n', /:2: the row has 3 cells/],
  ['marks in words', 'a,b\nyes,0\nno,1\n', /column "a": "yes"/],
  ['rows whose ids start with #, under no header', '#a,1\n#b,1\nc,0\nd,0\n', /l\.csv:1: it starts with #.*header/],
  ['an open quote', 'a,b\n"0,1\n1,1\n', /:2: a quote opens/],
  ['a repeated name', 'svm,svm\n0,1\n', /"svm" is repeated/],
  ['a column with no name', 'a,,c\n0,1,0\n', /column 2 has no name/],
  ['a header alone', 'a,b\n', /no rows/],
  ['an empty file', '', /is empty/],
  ['a row of means', `id,a\n${many('x,1\n')}Mean,1\n`, /:5002.*"Mean"/],
  ['a first row that may be names', '0.5,abc,0.2\n0,1,0\n', /--header/],
  ['rates as names', `0.1,0.01\n${many('0,1\n')}`, /--header/],
  ['one column or two', 'loss\n0,1\n1,0\n0,1\n', /--separator/],
  ['a thousand or one', 'name;errors;n\na;1.000;5000\n', /"1\.000" could be 1000 or 1/],
  ['binary predictions', 'a,label\n0,1\n', /--label label/],
  ['right/wrong marks', 'correct\n1\n0\n', /--correct/],
  ['models in rows', 'model,val_err\na,0.1\nb,0.2\n', /--column/],
  ['two risks', 'name,error,accuracy,n\na,0.1,0.8,5\n', /--column error/],
  ['a mean loss', 'name,loss,n\na,0.3,5\n', /--max-loss/],
  ['a summary with no n', 'name,risk\na,0.3\n', /--n/],
  ['more errors than examples', 'name,errors,n\na,6,5\n', /:2, column "errors": 6/],
  ['a repeated pair', 'example,hypothesis,loss\n0,a,0\n0,a,1\n', /:3: "a" has a second loss on the example "0"/],
  ['a missing pair', 'example,hypothesis,loss\n0,a,0\n1,a,1\n0,b,1\n', /"b" has no loss on the example "1"/],
  ["Python's NaN", '{"a":[0,NaN]}', /row 2, column "a".*NaN/],
  ['a repeated key', '{"a":[0],\n"a":[1]}', /:2: the name "a" is repeated/],
  ['columns of two lengths', '{"a":[0,1],"b":[1]}', /"b" has 1 value, and "a" has 2/],
  ['a record that lacks a key', '{"a":0,"b":1}\n{"a":0}\n', /:2, row 2, column "b": the value is missing/],
  ['a record with a new key', '{"a":0}\n{"a":0,"b":1}\n', /:2.*"b" is not in the first record/],
  ['cut-off JSON', '[[0,1],\n[1,1]', /:2: .*cut off/],
  ["Python's print", "{'a': [0, 1]}", /json\.dump/],
  ['a Markdown fence', '```csv\na\n0\n```\n', /fence/],
  ['a cut-off gzip', zipped.subarray(0, zipped.lastIndexOf('0,1')), /cut off or damaged/],
  ['a gzip with one changed cell', flipped, /cut off or damaged/],
  ['a pickle', Buffer.from([0x80, 4, 0x95, 0, 0]), /pandas\.read_pickle/],
  ['Parquet', Buffer.from('PAR1\x15\x04', 'latin1'), /does not end as Parquet does/],
  ['noise', Buffer.from([7, 0, 0, 9, 200, 0, 1]), /is not text/],
  ['files of two lengths', { 'a.csv': '0\n1\n', 'b.csv': '1\n' }, /has 2 and .* has 1\..*--shards/],
  ['a name in two files', { 'a.csv': 'x,y\n0,1\n', 'b.csv': 'x,z\n1,1\n' }, /"x" is in .*--shards/],
])('%s', async (_, files, message) => {
  expect(await refused(files)).toMatch(message);
});

test('shards must hold the same hypotheses', async () => {
  expect(await refused({ 1: 'a,b\n0,1\n', 2: 'a\n1\n' }, { shards: true })).toMatch(/lacks "b"/);
  expect(await refused({ 1: 'a\n0\n', 2: 'a,b\n1,1\n' }, { shards: true })).toMatch(/"b" is not in/);
});

test('a missing label is not a class', async () => {
  expect(await refused('a,y\n1,1\n2,NA\n', { label: 'y' })).toMatch(/:3, column "y": the value is missing/);
});
