/** What an example is. */
import { describe, expect, test } from 'vitest';
import { WRITERS } from '../support/writers.ts';
import { csv, lossesOf, npy, npz, readAll, refused } from './losses.ts';

const vote = { vote: true };
const diff = { difference: true };
const picked = { difference: true, baseline: 'b', candidate: 'a' };
const turned = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
const lines = (rows) => rows.map((row) => `${row.map((cell) => (Number.isNaN(cell) ? '' : cell))}\n`).join('');

/** Each writes rows of [id, site, a, b], and gives the flags that it needs. */
const LAYOUTS = {
  matrix: (rows) => [lines([['id', 'site', 'a', 'b'], ...rows]), {}],
  'id last': (rows) => [lines([['site', 'a', 'b', 'user_id'], ...rows.map(([id, ...rest]) => [...rest, id])]), {}],
  records: (rows) => [WRITERS.jsonl(['id', 'site', 'a', 'b'], rows), {}],
  parquet: (rows) => [WRITERS.parquet(['id', 'site', 'a', 'b'], rows), {}],
  transposed: (rows) => [lines(turned([['model', 'site', 'a', 'b'], ...rows])), { transpose: true, header: 'yes' }],
  long: (rows) => [
    lines([
      ['example', 'site', 'hypothesis', 'loss'],
      ...rows.map(([id, site, a]) => [id, site, 'a', a]),
      ...rows.map(([id, site, , b]) => [id, site, 'b', b]),
    ]),
    {},
  ],
  vectors: (rows) => [
    npz(Object.fromEntries(turned(rows).map((column, i) => [['id', 'site', 'a', 'b'][i], column]))),
    {},
  ],
};

describe.each(Object.entries(LAYOUTS))('%s', (_, save) => {
  const ROWS = [
    [70, 5, 1, 0],
    [30, 6, 0.5, 1],
    [70, 5, 0, 0],
    [90, 5, 0.25, 1],
  ];
  const all = { where: 'site!=9' };
  const readRows = (rows, options) => readAll(save(rows)[0], { ...save(rows)[1], ...all, ...options });

  test('an id that repeats is refused', async () => {
    const [file, flags] = save(ROWS);
    expect(await refused(file, { ...flags, ...all })).toMatch(/"70".* at .*l\.csv.*--repeats/);
  });

  test.each([
    ['mean', [0.5, 0.5, 0.25]],
    ['best', [0, 0.5, 0.25]],
    ['worst', [1, 0.5, 0.25]],
    ['independent', [1, 0.5, 0, 0.25]],
  ])('--repeats %s', async (repeats, a) => {
    const { losses, graded, remarks } = await readRows(ROWS, { repeats });
    expect([losses.a, graded]).toEqual([a, repeats === 'mean']);
    if (repeats !== 'independent')
      expect(remarks).toMatchObject({
        'per-id': expect.stringMatching(/4 rows made 3 ids/),
        'unequal-repeats': expect.stringMatching(/1 to 2/),
      });
  });

  test.each([
    ['mean', [0.25, 0.75]],
    ['best', [0, 0.5]],
    ['worst', [0.5, 1]],
  ])('--missing worst with --repeats %s', async (repeats, ends) => {
    const rows = [[70, 5, 0.5, 0], [70, 5, Number.NaN, 0], ROWS[1]];
    expect((await readRows(rows, { repeats, missing: 'worst' })).losses.a).toEqual([ends, 0.5]);
  });

  test('--where comes before the check of ids and of cells', async () => {
    const { losses, remarks } = await readRows([[70, 6, 8, Number.NaN], ...ROWS.slice(1)], { where: 'site=5' });
    expect([losses, remarks.filtered]).toEqual([{ a: [0, 0.25], b: [0, 1] }, expect.stringMatching(/site=5/)]);
  });

  test('a difference by slices, with repeats', async () => {
    const { losses, names, sliceOf } = await readRows(ROWS, { ...picked, by: 'site', repeats: 'mean' });
    expect([names, losses, sliceOf]).toEqual([['b', 'a'], { b: [0, 1, 1], a: [0.5, 0.5, 0.25] }, ['5', '6', '5']]);
  });

  test('an id lies in one slice', async () => {
    const [file, flags] = save([...ROWS, [30, 5, 0, 0]]);
    expect(await refused(file, { ...flags, ...picked, by: 'site', repeats: 'mean' })).toMatch(/slice "5".*"6"/);
  });

  test('out of bag, a missing cell is absent', async () => {
    const rows = [
      [1, 5, Number.NaN, 1],
      [2, 5, Number.NaN, Number.NaN],
      [3, 5, 0, 0],
    ];
    const { losses } = await readRows(rows, { vote: true, outOfBag: true });
    expect(losses).toEqual({ a: [null, null, 0], b: [1, null, 0] });
  });

  test('it is joined to another file by id', async () => {
    const [file, flags] = save(ROWS.slice(1));
    const other = flags.transpose
      ? csv('model,90,30,70; site,5,5,5; c,1,0,0.5')
      : csv('id,site,c; 90,5,1; 30.0,5,0; 70,5,0.5');
    const losses = await lossesOf({ 'l.csv': file, 'c.csv': other }, { ...flags, ...all, ...vote });
    expect(Object.values(losses).at(-1)).toEqual([0, 0.5, 1]);
  });

  test('shards may not overlap', async () => {
    const [[one, flags], [two]] = [save(ROWS.slice(0, 2)), save(ROWS.slice(2))];
    expect(await refused({ one, two }, { ...flags, ...all, shards: true })).toMatch(/two.*"70" is at .*one.*--repeats/);
    expect((await lossesOf({ one, two }, { ...flags, ...all, shards: true, repeats: 'worst' })).a).toEqual([
      1, 0.5, 0.25,
    ]);
  });
});

const many = (count, row) => Array.from({ length: count }, (_, i) => `${row(i)}\n`).join('');
const A = { a: [1, 0] };
const ALTERNATING = Array.from({ length: 12 }, (_, i) => i % 2);

test.each([
  ['a constant run_id', csv('run_id,a,example_id; 0,1,x; 0,0,y'), {}, A],
  ['a compound id', csv('doc,line,a; x,1,1; x,1.0,1; x,2,0'), { id: ['doc', 'line'], repeats: 'best' }, A],
  ['an id with no header', csv('x,1; x,1; y,0'), { id: '1', repeats: 'best' }, { h1: A.a }],
  [
    'hypotheses named like ids',
    csv('prompt,image; 1,0.5; 0,0.5; 0,0'),
    {},
    { prompt: [1, 0, 0], image: [0.5, 0.5, 0] },
  ],
  [
    'in and out of distribution',
    `svm_id,svm_ood\n${many(12, (i) => `${i % 2},${i % 2}`)}`,
    {},
    { svm_id: ALTERNATING, svm_ood: ALTERNATING },
  ],
  ['the name of the model in each row', csv('id,model,loss; p,m,1; q,m,0'), {}, { loss: A.a }],
  ['ids that look like losses', csv('id,a; 0.1,1; 0.2,0'), {}, A],
  ['7 and 007', csv('id,a; 7,1; 007,0'), {}, A],
  ['ids past 2^53', '{"id":9007199254740992,"a":1}\n{"id":9007199254740993,"a":0}\n', {}, A],
  ['rows with no id', csv('id,a; x,1; ,0; ,0; y,0'), {}, { a: [1, 0, 0, 0] }],
  [
    'a patient a shard',
    { 1: csv('patient_id,a; p,1; p,1'), 2: csv('patient_id,a; q,0; q,0') },
    { shards: true, repeats: 'mean' },
    A,
  ],
  ['an empty first shard', { 0: 'id,a\n', 1: csv('id,a; x,1; y,0') }, { shards: true }, A],
  ['a shard that is filtered out', { 0: csv('s,a; u,1'), 1: csv('s,a; t,1; t,0') }, { shards: true, where: 's=t' }, A],
  ['equal losses on other examples', { 0: csv('file,a; p,1'), 1: csv('file,a; q,1') }, { shards: true }, { a: [1, 1] }],
  [
    'copies, if so declared',
    { 0: csv('a; 1'), 1: csv('a; 1') },
    { shards: true, repeats: 'independent' },
    { a: [1, 1] },
  ],
  [
    'long shards that count from 0',
    { 0: csv('example,model,loss; 0,a,1'), 1: csv('example,model,loss; 0,a,0') },
    { shards: true },
    A,
  ],
  ['a repeated title of a turned matrix', csv('model,x,x,y; a,1,0,0'), { transpose: true, repeats: 'worst' }, A],
  [
    'rows of bare separators',
    csv('a,b; 1,1; ,; ; 0,0; ,'),
    { missing: 'worst', column: 'a' },
    { a: [1, [0, 1], 0, [0, 1]] },
  ],
  ['a blank line in one column', csv('a; 1; ; 0; '), { missing: 'worst' }, { a: [1, [0, 1], 0] }],
  [
    'a first record with no score',
    '{"id":"x"}\n{"id":"y","ok":true}\n',
    { missing: 'worst', correct: true },
    { ok: [[0, 1], 0] },
  ],
  ['a missing pair', csv('example,model,loss; x,a,1; y,a,0; y,b,0'), { missing: 'worst' }, { ...A, b: [[0, 1], 0] }],
  ['a missing label', csv('y,a; ,1; 1,1'), { missing: 'worst', label: 'y' }, { a: [[0, 1], 0] }],
  [
    'a filter by number or truth',
    csv('k,ready,loss; 2.0,True,1; 2,false,1; 2,true,0'),
    { where: ['k=2', 'ready=true'] },
    { loss: A.a },
  ],
  ['a filter by label', csv('y,a; 1,0; 0,0; 1,1'), { where: 'y=1', label: 'y' }, A],
  [
    'a filter beside a matrix',
    npz({ z: npy([1, 1, 0, 0, 1, 1], [3, 2], 'f8', true), fold: [1, 2, 1] }),
    { where: 'fold=1' },
    { h1: A.a, h2: [0, 1] },
  ],
  [
    'a pick in a matrix stored by column',
    npy([1, 0, 0, 0, 1, 1], [2, 3], 'f8', true),
    { difference: true, baseline: 'h3', candidate: 'h1' },
    { h3: [1, 1], h1: A.a },
  ],
  ['a long table by --id', csv('task,model,err; x,a,1; y,a,0'), { id: 'task' }, A],
])('%s', async (_, files, options, losses) => {
  expect(await lossesOf(files, options)).toEqual(losses);
});

test('arrays that take several passes keep their ids', async () => {
  const ids = Array.from({ length: 40_000 }, (_, i) => (7 * i) % 20_000);
  const z = npy([...ids.map((_, i) => Number(i < 20_000)), ...ids.map((id) => id % 2)], [40_000, 2], 'f8', true);
  const { h1, h2 } = await lossesOf(npz({ z, id: ids }), { repeats: 'mean' });
  expect([h1, h2]).toEqual([Array(20_000).fill(0.5), ids.slice(0, 20_000).map((id) => id % 2)]);
});

const OLD = csv('id,loss; x,1; y,0; z,0');

test.each([
  ['a difference, by id', { old: OLD, new: csv('id,loss; z,1; x,0; y,0') }, diff, [0, 0, 1], false],
  ['one file with no ids', { old: OLD, new: csv('loss; 1; 0; 0') }, diff, [1, 0, 0], true],
  ['a vote on files that share no id', { old: OLD, new: csv('id,loss; p,0; q,1; r,0') }, vote, [0, 1, 0], true],
  [
    'a third like the second',
    { old: OLD, mid: csv('id,m; p,0; q,0; r,0'), new: csv('id,m; r,1; p,0; q,0') },
    vote,
    [0, 0, 1],
    true,
  ],
  [
    'a vote on numbered rows',
    { old: csv('id,a; 0,1; 1,0; 2,0'), new: csv('id,a; 1,1; 2,0; 3,0') },
    vote,
    [1, 0, 0],
    true,
  ],
  [
    'a vote on shuffled numbers',
    { old: csv('id,a; 0,1; 1,0; 2,0'), new: csv('id,a; 1,1; 2,0; 0,0') },
    vote,
    [0, 1, 0],
    false,
  ],
  [
    'independent rows, by id',
    { old: OLD, new: csv('id,loss; z,1; x,0; y,0') },
    { ...diff, repeats: 'independent' },
    [0, 0, 1],
    false,
  ],
  [
    'independent repeats',
    { old: csv('id,a; x,0; x,0; y,0'), new: csv('id,a; y,1; x,0.5; x,0') },
    { ...diff, repeats: 'independent' },
    [0.5, 0, 1],
    true,
  ],
  [
    'unequal means',
    { old: OLD, new: csv('id,loss; z,1; z,0; x,0; y,0') },
    { ...diff, repeats: 'mean' },
    [0, 0, 0.5],
    false,
  ],
])('pairs %s', async (_, files, options, losses, byOrder) => {
  const found = await readAll(files, options);
  expect([found.losses.new, 'same-order' in found.remarks]).toEqual([losses, byOrder]);
});

test('the slices of a difference may be in either file', async () => {
  const sliced = csv('id,lang,loss; z,de,1; x,fr,0; y,de,0');
  expect((await readAll({ old: OLD, sliced }, { ...diff, by: 'lang' })).sliceOf).toEqual(['fr', 'de', 'de']);
  expect((await readAll({ sliced, old: OLD }, { ...diff, by: 'lang' })).sliceOf).toEqual(['de', 'fr', 'de']);
});

test('the labels of a file may be the slices', async () => {
  const options = { label: 'y', by: 'y', beside: { y: '[2,1,2]' } };
  expect((await readAll(npy([2, 2, 2]), options)).sliceOf).toEqual(['2', '1', '2']);
});

test.each([
  ['the same cells under other names', 'a,b; 1,0; 0,0', 'b,a; 1,0; 0,0', false],
  ['as many errors, on other rows', 'a; 1; 0; 0', 'a; 0; 0; 1', false],
  [
    'the same graded losses, sorted',
    `a; ${[...Array(30).keys()].map((i) => ((7 * i) % 30) / 40).join('; ')}`,
    `a; ${[...Array(30).keys()].map((i) => i / 40).join('; ')}`,
    true,
  ],
])('shards with %s are no sure copies', async (_, first, second, noted) => {
  const { remarks } = await readAll({ 0: csv(first), 1: csv(second) }, { shards: true });
  expect('like-shards' in remarks).toBe(noted);
});

const NUMBERED = csv('id,a; 0,1; 1,0; 2,0');

test.each([
  ['a repeat far down', `id,a\n${many(30_000, (i) => `${i},0`)}12345,0\n`, {}, /:30002.*"12345" is at .*:12347 /],
  ['the same among texts', `id,a\n${many(30_000, (i) => `q${i},0`)}q12345,0\n`, {}, /:30002.*"q12345" is at .*:12347 /],
  [
    'a user with many rows',
    `user_id,item_id,a\n${many(900, (i) => `u${Math.floor(i / 300)},${i},0`)}`,
    {},
    /:3.*"u0" is at .*:2 .*--repeats/,
  ],
  ['an id in two spellings', csv('id,a; e\u0301,1; x,0; \u00e9,0'), {}, /:4.*:2 /],
  ['two tasks of 0 and 1', csv('task_id,a; 0,1; 0,0; 1,0; 1,1'), {}, /--repeats/],
  ['both places of a pair', csv('example,model,loss; x,a,0; x,b,0; x,b,1'), {}, /:4: "b".*"x".*:3\..*--repeats/],
  ['--repeats with no id', csv('file,a; x,1'), { repeats: 'mean' }, /--id/],
  ['--repeats with a constant id', csv('run_id,a; r,1; r,0'), { repeats: 'best' }, /--id/],
  ['--repeats with a row that lacks its id', csv('id,a; x,1; y,0; ,0'), { repeats: 'mean' }, /:4.*--id/],
  ['--repeats on a summary', csv('name,risk,n; a,0.5,9'), { repeats: 'mean' }, /--id/],
  [
    'a shard that only begins by numbering',
    { 0: NUMBERED, 1: `id,a\n${many(20_000, (i) => `${i},0`)}x,0\n` },
    { shards: true },
    /"0" is at/,
  ],
  [
    'a copy in another format',
    { 0: NUMBERED, 1: '{"id":[0,1,2],"a":[1,0,0]}' },
    { shards: true },
    /same content.*--repeats independent/,
  ],
  ['a copied array', { 0: npy([1, 0]), 1: npy([1, 0]) }, { shards: true }, /same content/],
  [
    'a copied summary',
    { 0: csv('name,risk,n; a,0.5,9'), 1: csv('name,risk,n; a,0.5,9') },
    { shards: true },
    /same content/,
  ],
  [
    'a copy with its columns in another order',
    { 0: csv('a,b; 1,0; 0,0; 1,1'), 1: csv('b,a; 0,1; 0,0; 1,1') },
    { shards: true },
    /same content/,
  ],
  [
    'the same of predictions',
    { 0: csv('label,a; cat,dog; dog,dog'), 1: '[{"a":"dog","label":"cat"},{"a":"dog","label":"dog"}]' },
    { shards: true, label: 'label' },
    /same content/,
  ],
  [
    'the same of arrays',
    { 0: npz({ a: [1, 0], b: [0, 0] }), 1: npz({ b: [0, 0], a: [1, 0] }) },
    { shards: true },
    /same content/,
  ],
  [
    'a copy with its hypotheses in other rows',
    { 0: csv('a,1,0,1; b,0,0,1'), 1: csv('b,0,0,1; a,1,0,1') },
    { shards: true, transpose: true, header: 'no' },
    /same content/,
  ],
  [
    'the same of a summary',
    { 0: csv('name,risk,n; a,0.5,9; b,0.1,9'), 1: csv('n,name,risk; 9,b,0.1; 9,a,0.5') },
    { shards: true },
    /same content/,
  ],
  ['empty shards', { 0: 'a,b\n', 1: 'a,b\n' }, { shards: true }, /no rows/],
  [
    'ids that one file lacks',
    { old: OLD, new: csv('id,a; y,0') },
    diff,
    /new lacks 2 ids of .*old, such as the id "x"/,
  ],
  [
    'ids that the first lacks',
    { old: OLD, new: csv('id,a; x,0; y,0; z,0; w,0') },
    vote,
    /old lacks 1 id of .*new, such as the id "w"/,
  ],
  ['a difference on other ids', { old: OLD, new: csv('id,a; p,0; q,1; r,0') }, diff, /lacks 3 ids/],
  ['a vote on other ids, by --id', { old: OLD, new: csv('id,a; p,0; q,1; r,0') }, { ...vote, id: 'id' }, /lacks 3 ids/],
  ['a repeat in the second file', { old: OLD, new: csv('id,a; y,0; x,0; y,0') }, diff, /new:4.*"y" is at .*new:2 /],
  [
    'the best of more tries',
    { old: OLD, new: csv('id,a; x,0; y,0; z,0; z,1') },
    { ...diff, repeats: 'best' },
    /1 row of the id "z".* 2\./,
  ],
  ['two models in a file of a difference', { old: OLD, new: csv('a,b; 0,0') }, diff, /one model.*--column/],
  ['slices that differ', { old: csv('s,a; u,0'), new: csv('s,a; v,0') }, { ...diff, by: 's' }, /slice "v".*"u"/],
  ['slices that neither has', { old: OLD, new: OLD }, { ...diff, by: 'lang' }, /no column "lang"/],
  ['a missing slice', csv('s,a; u,0; ,1'), { by: 's' }, /:3.*slice is missing/],
  ['slices by a loss', csv('a,b; 0,1; 1,0'), { by: 'b' }, /--by.*"b".*--column/],
  ['a filter on a hypothesis', csv('a,b; 0,1; 1,0'), { where: 'a=0' }, /--where.*"a"/],
  ['a filter on a score', csv('loss,passed; 0,True'), { where: 'passed=True', column: 'loss' }, /--where.*"passed"/],
  ['a filter on the crashes', csv('a,error; 0,; 1,timeout'), { where: 'error=', column: 'a' }, /--where.*"error"/],
  ['a filter on the models', csv('example,model,loss; x,a,0; x,b,1'), { where: 'model=a' }, /--where.*hypotheses/],
  [
    'a filter that drops a model',
    csv('example,model,size,loss; x,a,S,0; x,b,L,1'),
    { where: 'size=S' },
    /--where.*"b"/,
  ],
  ['a filter that is no condition', OLD, { where: 'k' }, /NAME=VALUE/],
  ['a vote on means', OLD, { ...vote, repeats: 'mean' }, /--repeats mean.*--vote/],
  ['--missing out of bag', OLD, { vote: true, outOfBag: true, missing: 'worst' }, /--missing.*--out-of-bag/],
  ['a name that comes late', `${many(300, () => '{"a":0}')}{"a":0,"b":1}\n`, { missing: 'worst' }, /"b"/],
])('refuses %s', async (_, files, options, message) => {
  expect(await refused(files, options)).toMatch(message);
});

test.each([
  ['numbered-shards', { 0: NUMBERED, 1: csv('id,a; 1,1; 2,1') }, { shards: true }, /different examples.*--repeats/],
  ['numbered-shards', { 0: NUMBERED, 1: csv('id,a; 0,1; 1,1') }, { shards: true, repeats: 'best' }, /the same example/],
  ['repeated-values', csv('split,a; test,1; test,0'), {}, /"split".*--id/],
  ['repeated-values', `,a\n${many(900, (i) => `${i % 500},0`)}`, {}, /column 1 repeats \("0"\)/],
  ['repeated-values', { 0: csv('user_id,a; p,1; p,1'), 1: csv('user_id,a; q,0; q,0') }, { shards: true }, /"user_id"/],
  ['near-match', csv('s,a; Train,0; test,1'), { where: 's!=train' }, /"Train" were kept/],
  ['near-match', csv('s,a; test,0; ,1'), { where: 's=test' }, /empty were left out/],
  ['other-order', { 0: csv('file,a; x,1; y,0'), 1: csv('file,a; y,1; x,0') }, vote, /"file".*--id/],
  ['empty-rows', csv('a,b; 1,1; ,; ; 0,0; ,; '), {}, /3 empty rows.*--missing/],
  ['empty-rows', csv('name,risk,n; a,0.5,9; ,,; b,0.5,9'), {}, /1 empty row/],
  ['missing-values', csv('a,b; 1,NA; ,'), { missing: 'worst' }, /3 missing/],
])('says %s', async (id, files, options, text) => {
  expect((await readAll(files, options)).remarks[id]).toMatch(text);
});
