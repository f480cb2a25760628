import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { read, refused } from '../../read/losses.ts';
import { json, refusal } from '../../support/run.ts';

const lines = (records) =>
  records.map((record) => `${typeof record === 'string' ? record : JSON.stringify(record)}\n`).join('');
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** One in four fails. */
const graded = (i) => ({
  meta: { uid: `u${i}`, topic: i % 2 ? 'law' : 'art' },
  grades: [
    { name: 'style', value: 1 },
    { name: 'a.b', value: Number(i % 4 > 0) },
  ],
  result: { pass: i % 4 > 0 },
});
const score = (path, more = {}) => ({ column: [`score=${path}`], ...more });
const only = async (...args) => Object.values(await read(...args))[0];

// The first 200 records are read in full, and later ones by the scanner.
describe.each([8, 400])('with %i records', (n) => {
  const ending = (last) => lines([...times(n - 1, graded), last]);
  const log = lines(times(n, graded));

  test.each([
    'result.pass',
    'grades[1].value',
    'grades.1.value',
    'grades[-1].value',
    'grades[name=a.b].value',
    'grades[name="a.b"].value',
  ])('%s is followed', async (path) => expect(await only(log, score(path))).toEqual([n, 0.25]));

  test('a key with a dot wins, at any depth', async () => {
    expect(await only(lines(times(n, () => ({ a: { b: { c: 1 }, 'b.c': 0 } }))), score('a.b.c'))).toEqual([n, 1]);
    expect(await only(lines(times(n, () => ({ a: { b: 1 }, 'a.b': 0 }))), score('a.b'))).toEqual([n, 1]);
  });

  test('an absent path is a missing value', async () => {
    for (const last of [{}, { result: null }, { result: [1] }, { result: { reason: 'crash' } }]) {
      expect(await refused(ending(last), score('result.pass'))).toMatch(
        new RegExp(`:${n}, .*"result.pass": the value is missing`),
      );
      expect(await only(ending(last), score('result.pass', { missing: 'worst' }))).toEqual([n, 0.25 + 1 / n]);
    }
  });

  test('other fields may hold anything', async () => {
    const last =
      '{"new": [NaN, {"x": 1, "x": 2}], "new": 1e999, "meta": 7, "result": {"why": 1, "why": 2, "pass": true}}';
    expect(await only(ending(last), score('result.pass'))).toEqual([n, 0.25]);
  });

  test.each([
    ['{"result": {"pass": false, "pass": true}}', 'result.pass', 'repeated'],
    ['{"result": {"pass": false}, "r\\u0065sult": {"pass": true}}', 'result.pass', 'repeated'],
    [
      '{"grades": [{"name": "style", "value": 0}, {"name": "style", "value": 1}]}',
      'grades[name=style].value',
      'matches 2 entries',
    ],
    ['{"result": {"pass": true}, "meta": [1,]}', 'result.pass', 'expected a value'],
    ['{"result": {"pass": true}, "meta": "\\x"}', 'result.pass', 'backslash'],
    ['{"result": {"pass": true}, "meta": {', 'result.pass', 'cut off'],
  ])('%s is refused', async (last, path, fault) => {
    expect(await refused(ending(last), score(path))).toMatch(new RegExp(`l.csv:(${n}|${n + 1})\\b.*${fault}`));
  });

  test('where every field is a hypothesis, none may be new or repeated', async () => {
    const flat = (last) => lines([...times(n - 1, () => ({ a: 0, b: 1 })), last]);
    expect(await refused(flat({ a: 0, b: 1, c: 0 }))).toContain('"c" is not in the first record');
    expect(await refused(flat('{"a": 1, "b": 1, "a": 0}'))).toContain('the name "a" is repeated');
  });

  test.each([0, 2])('--records reads a document indented by %i, plain or gzipped', async (indent) => {
    const text = JSON.stringify(
      {
        n: 5,
        runs: [
          { name: 'x', items: [] },
          { name: 'y', items: times(n, graded) },
        ],
        end: [{}],
      },
      null,
      indent,
    );
    for (const records of ['runs[1].items', '.runs[name=y].items'])
      for (const file of [text, gzipSync(text)])
        expect(await only(file, { records, column: ['result.pass'], correct: true })).toEqual([n, 0.25]);
  });

  test('the keys of an object are ids, and a list under one holds repeats', async () => {
    const keyed = (make) => JSON.stringify({ eval: Object.fromEntries(times(n, (i) => [`T/${i}`, make(i)])) });
    const fields = score('result.pass', { records: 'eval' });
    expect(await only(keyed(graded), fields)).toEqual([n, 0.25]);
    const tries = keyed((i) => [graded(i), graded(1)]);
    expect(await refused(tries, fields)).toContain('the id "T/0"');
    expect(await only(tries, { ...fields, repeats: 'mean' })).toEqual([n, 0.125]);
    expect(
      await refused(
        keyed((i) => (i ? [graded(i)] : [])),
        fields,
      ),
    ).toContain('missing');
    expect(
      await only(
        keyed((i) => i % 4 > 0),
        score('value', { records: 'eval' }),
      ),
    ).toEqual([n, 0.25]);
  });
});

const log = lines(times(40, graded));

test.each([
  ['result.pas', 'result.pass'],
  ['grades[name=styl].value', 'grades[name=style].value'],
  ['grades[nam=style].value', 'grades[name=style].value'],
])('the misspelt %s names %s', async (typed, real) => {
  expect(await refused(log, score(typed))).toContain(`Did you mean "${real}"?`);
});

test('a path through a score is not read as a loss unasked', async () => {
  expect(await refused(log, { column: ['grades[1].value'] })).toContain('seem to be scores');
});

test('every flag that names a column takes a path', () => {
  const files = { l: log };
  const sliced = json(
    'holdout l --column score=result.pass --id meta.uid --by meta.topic --where grades[name=style].name=style',
    { files },
  );
  expect(sliced.slices.map(({ name, n, risk }) => [name, n, risk])).toEqual([
    ['art', 20, 0.5],
    ['law', 20, 0],
  ]);
  expect(json('holdout l --label grades[0].value --column grades[1].value', { files }).inputs.risk).toBe(0.25);
  expect(json('diff l --baseline result.pass --candidate grades[0].value --correct', { files }).inputs.difference).toBe(
    -0.25,
  );
});

test('a nested id that repeats is noted', () => {
  const { notes } = json('holdout l --column score=result.pass', { files: { l: log + log } });
  expect(notes.map(({ text }) => text).join()).toContain('--id meta.uid');
});

test('runs take paths, also one that comes late, and --records', () => {
  const runs = times(250, (i) => ({
    size: { n: 100 + i },
    kl: 1,
    ...(i < 249 ? { risk: 0.1 } : { risk: 0.1, cost: { union: 4 } }),
  }));
  const options = { files: { r: { sweep: { all: runs } } } };
  const result = json('pac-bayes --runs r --records sweep.all --union 2 --column n=size.n union=cost.union', options);
  expect([0, 249].map((i) => result.runs[i].inputs.n)).toEqual([100, 349]);
  expect(result.runs[249].inputs.union).toBeGreaterThanOrEqual(4);
  expect(refusal('pac-bayes --runs r --records sweep.all --column n=size.m', options)).toContain(
    'Did you mean "size.n"?',
  );
});

test('--records reads stdin and YAML', async () => {
  const input = JSON.stringify({ items: times(40, graded) });
  expect(json('holdout - --records items --column score=result.pass', { input }).inputs).toMatchObject({
    n: 40,
    risk: 0.25,
  });
  const yaml = 'run:\n  items:\n    - r: {ok: true}\n    - r: {ok: false}\n';
  expect(await only({ 'l.yaml': yaml }, score('r.ok', { records: 'run.items' }))).toEqual([2, 0.5]);
});

test.each([
  ['{"run": {"item": [{"loss": 0}]}}', /no list at "run.items". Did you mean "run.item"/],
  ['{"run": {"items": 3}}', /no list at "run.items"/],
  ['{"run": {"items": [{"loss": 0}], "items": [{"loss": 1}]}}', /"items" is repeated/],
  ['{"run": {"items": [{"loss": 0}]}}\n{"run": {"items": [{"loss": 1}]}}', /:2: more follows/],
  ['{"run": {"items": [{"loss": 0}]}, "more": [1, 2', /cut off/],
  ['{"run": {"items": [{"loss": 0}, null]}}', /of different kinds/],
  ['{"run": {"items": []}}', /no rows/],
])('--records refuses %s', async (text, fault) => {
  expect(await refused(text, { records: 'run.items' })).toMatch(fault);
});

test('--records takes a key with a dot first, wherever it stands', async () => {
  expect(await only('{"a": {"b": [{"loss": 0}]}, "a.b": [{"loss": 1}]}', { records: 'a.b' })).toEqual([1, 1]);
});

test.each([
  [
    'promptfoo',
    {
      evalId: 'e',
      results: {
        prompts: [{ label: 'p', metrics: { score: 3 } }],
        results: times(20, (i) => ({
          id: `row-${i}`,
          promptIdx: 0,
          testIdx: i,
          score: 0.9,
          success: i % 4 > 0,
          vars: { q: i },
        })),
      },
      config: { tests: times(20, (i) => ({ vars: { q: i } })) },
    },
    '--id testIdx',
  ],
  [
    'EvalPlus',
    {
      date: 'd',
      eval: Object.fromEntries(
        times(20, (i) => [
          `T/${i}`,
          [{ task_id: `T/${i}`, base_status: 'pass', plus_status: i % 4 ? 'pass' : 'fail' }],
        ]),
      ),
    },
    '--records eval --column plus',
  ],
  ['one list', { samples: times(20, graded) }, '--records samples'],
  ['lists of unequal length', { tags: ['x'], samples: times(20, graded) }, '--records samples'],
  ['nested JSON Lines', lines(times(20, graded)), '--id meta.uid'],
])('the command that the error offers for %s works', (_, document, part) => {
  const files = { d: document };
  const [, command] = /try: pacbound (.*)/.exec(refusal('holdout d', { files }));
  expect(command).toContain(part);
  expect(json(command, { files }).inputs).toMatchObject({ n: 20, risk: 0.25 });
});
