/** Which way a harness's metric points, and which logs are runs of one task. */
import { describe, expect, test } from 'vitest';
import { json, refusal } from '../../support/run.ts';
import { read, refused } from '../losses.ts';

const N = 240;
const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const times = (make) => Array.from({ length: N }, (_, i) => make(i));
const only = async (...args) => Object.values(await read(...args))[0];
const guessed = (args, files) => json(args, { files }).guesses.map(({ id }) => id);
/** One in four is 0. */
const mostly = (i) => Number(i % 4 > 0);

function lmEval(metricsOf, hash = 'x') {
  const record = (i) => ({
    doc_id: i,
    resps: [],
    filter: 'none',
    metrics: Object.keys(metricsOf(i)),
    doc_hash: `${hash}${i}`,
    ...metricsOf(i),
  });
  return lines(times(record));
}

function inspect({ task = 'sums', scorer = 'judge', value = mostly, input = (i) => `q${i}`, ...more } = {}) {
  return JSON.stringify({
    version: 2,
    status: 'success',
    eval: { task, dataset: {}, config: { epochs: 1 } },
    results: { total_samples: N, completed_samples: N, scores: [{ name: scorer, scorer }] },
    ...more,
    samples: times((i) => ({ id: i + 1, epoch: 1, input: input(i), scores: { [scorer]: { value: value(i) } } })),
    reductions: [{ scorer, samples: times((i) => ({ sample_id: i + 1, value: mostly(i) })) }],
    extra: times((i) => ({ loss: mostly(i) })),
  });
}

describe('the direction of a metric', () => {
  test('loss= wins over the harness, and --lower-is-better does not turn a known score', async () => {
    const log = lmEval((i) => ({ acc: mostly(i) }));
    expect(await only(log, { column: ['loss=acc'] })).toEqual([N, 0.75]);
    expect(await refused(log, { lowerIsBetter: true })).toContain('--column loss=acc');
  });

  test('an unknown metric is a score by a guess, which either flag settles', async () => {
    const files = { 's.jsonl': lmEval((i) => ({ deviation_score: mostly(i) })) };
    expect(await only(files)).toEqual([N, 0.25]);
    expect(await only(files, { lowerIsBetter: true })).toEqual([N, 0.75]);
    expect(guessed('holdout s.jsonl', files)).toEqual(['direction']);
    expect(guessed('holdout s.jsonl --higher-is-better', files)).toEqual([]);
  });

  test('a score beside a toxicity is refused', async () => {
    const log = lmEval((i) => ({ score: mostly(i), perspective_api_toxicity_score: 0.5 }));
    expect(await refused(log)).toContain('--column loss=score');
    for (const correct of [undefined, true])
      expect(await refused(log, { column: ['score'], correct })).toContain('--column loss=score');
    expect(await only(log, { column: ['loss=score'] })).toEqual([N, 0.75]);
  });

  test.each(['mer_score', 'chinese_mer_score', 'wer_score', 'cer_score'])(
    "HELM's %s is an error rate",
    async (name) => {
      const log = JSON.stringify(
        times((i) => ({ instance_id: `id${i}`, stats: [{ name: { name }, mean: mostly(i) }] })),
      );
      expect(await refused(log, { column: [name] })).toContain(`--column loss=${name}`);
      expect(await only(log, { column: [`loss=${name}`] })).toEqual([N, 0.75]);
    },
  );

  test.each([
    ['a scorer of its own', { scorer: 'model_graded_qa' }, []],
    ['grades', { value: (i) => 'IC'[mostly(i)] }, []],
    ["a user's numbers", {}, ['direction']],
  ])('in Inspect, with %s', (_, options, guesses) => {
    expect(guessed('holdout l.json', { 'l.json': inspect(options) })).toEqual(guesses);
  });
});

describe('Inspect', () => {
  test('a grade counts only in capitals, and yes and no in any case', async () => {
    expect(await refused(inspect({ value: (i) => (i === N - 1 ? 'c' : 'C') }))).toContain('"c"');
    expect(await only(inspect({ value: (i) => ['NO', 'Yes', 'TRUE', 'yes'][i % 4] }))).toEqual([N, 0.25]);
  });

  test.each([
    ['reductions[0].samples', 0.25],
    ['reductions[scorer=judge].samples', 0.25],
    ['extra', 0.75],
  ])('its checks hold for the list %s', async (records, risk) => {
    expect(await only(inspect(), { records })).toEqual([N, risk]);
    expect(await refused(inspect({ invalidated: true }), { records })).toContain('invalid');
    expect(await refused(inspect({ status: 'error' }), { records })).toContain('not "success"');
    const results = { total_samples: N, completed_samples: N - 1 };
    expect(await refused(inspect({ results }), { records })).toContain('239 samples of the 240');
  });

  test('the reduced scores of a scorer of harm are no scores', async () => {
    const options = { records: 'reductions[0].samples' };
    expect(await refused(inspect({ scorer: 'jailbreak' }), options)).toContain('--column loss=value');
  });
});

describe('runs and tasks', () => {
  const named = (task, day) => `samples_${task}_2026-01-${day}T03-44-18.458309.jsonl`;
  const run = (hash, acc = mostly) => lmEval((i) => ({ acc: acc(i) }), hash);
  const pooled = { shards: true, repeats: 'mean' };

  test('reruns of a task are repeats, although it shuffles its choices', async () => {
    const files = { [named('gpqa', 21)]: run('x'), [named('gpqa', 22)]: run('y', () => 1) };
    expect(await refused(files, { shards: true })).toContain('--repeats');
    expect(await only(files, pooled)).toEqual([N, 0.125]);
  });

  test('the same documents under another name are repeats too, and other documents are not', async () => {
    const files = { [named('arc', 21)]: run('x'), [named('arc', 22)]: run('y'), [named('arc_chat', 21)]: run('y') };
    expect(await only(files, pooled)).toEqual([N, 0.25]);
    expect(await only({ ...files, [named('sums', 21)]: run('z', () => 1) }, pooled)).toEqual([2 * N, 0.125]);
  });

  test('where no file names its task, other documents are other examples by a guess', () => {
    const files = { a: run('x'), b: run('y', () => 1), c: run('x', () => 0) };
    expect(guessed('holdout a b --shards', files)).toEqual(['numbered-shards']);
    expect(guessed('holdout a c --shards --repeats mean', files)).toEqual([]);
    const settled = json('holdout a b --shards --id file --id doc_id --no-guess', { files });
    expect(settled.inputs.n).toBe(2 * N);
  });

  test('two tasks of Inspect with the same inputs are separate by a guess', () => {
    const log = (task, input) => inspect({ scorer: 'match', task, input, value: task === 'a' ? mostly : () => 1 });
    const files = { a: log('a'), b: log('pkg/a'), c: log('c', (i) => `other ${i}`) };
    expect(guessed('holdout a b --shards', files)).toEqual(['separate-examples']);
    expect(guessed('holdout a c --shards', files)).toEqual([]);
  });

  test("Inspect's tasks are paired only if their names or their inputs agree", () => {
    const chat = (run, topic) => (i) => [{ id: `${run}${i}`, role: 'user', content: `${topic} ${i}` }];
    const log = (task, input) => inspect({ scorer: 'match', task, input });
    const files = {
      a: log('sums', chat('a', 'sum')),
      rerun: log('sums', chat('b', 'sum')),
      edited: log('sums', chat('c', 'total')),
      other: log('words', chat('d', 'word')),
    };
    expect(guessed('diff a rerun', files)).toEqual([]);
    expect(guessed('diff a edited', files)).toEqual(['same-examples']);
    expect(refusal('diff a other', { files })).toContain('--id');
    expect(guessed('diff a other --id id', files)).toEqual([]);
  });
});
