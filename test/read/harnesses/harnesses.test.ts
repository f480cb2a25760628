import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { json } from '../../support/run.ts';
import { zipOf } from '../../support/writers.ts';
import { read, readAll, refused } from '../losses.ts';

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const only = async (...args) => Object.values(await read(...args))[0];
const where = (name, value) => ({ where: [`${name}=${value}`] });
/** Past the first records, which are read in another way. One in four is wrong. */
const N = 240;
const right = (i) => Number(i % 4 > 0);

describe('HumanEval', () => {
  const sample = (i, passed = right(i) > 0) => ({
    task_id: `HumanEval/${i}`,
    completion: '',
    result: passed ? 'passed' : 'failed: ',
    passed,
  });
  const log = lines(times(N, (i) => sample(i)));

  test('passed is a score, with or without --correct', async () => {
    for (const fields of [{}, { correct: true }, { column: ['passed'] }])
      expect(await only(log, fields)).toEqual([N, 0.25]);
    expect(await refused(log, { column: ['loss=passed'] })).toContain('it is a score');
  });

  test('samples of a task are repeats', async () => {
    const twice = log + lines(times(N, (i) => sample(i, i % 8 === 0)));
    expect(await refused(twice)).toContain('pass@k');
    expect(await only(twice, { repeats: 'best' })).toEqual([N, 0.125]);
  });

  test('two runs are no shards, though their tasks count from 0', async () => {
    const run = (passed) => lines(times(N, (i) => ({ ...sample(i, passed), task_id: i })));
    expect(await refused({ a: run(true), b: run(false) }, { shards: true })).toContain('--repeats');
    expect(await only({ a: run(true), b: run(false) }, { shards: true, repeats: 'mean' })).toEqual([N, 0.5]);
  });

  test('the outcome cannot pick the examples', async () => {
    expect(await refused(log, where('result', 'passed'))).toContain('choosing after looking');
  });

  test('a field that is no metric keeps its meaning', async () => {
    expect(await only(lines(times(4, (i) => ({ ...sample(i), loss: 0.5 }))), { column: ['loss'] })).toEqual([4, 0.5]);
  });

  test('files are joined by id, side by side and in a difference', async () => {
    const files = { 'a.jsonl': log, 'b.jsonl': lines(times(N, (i) => sample(i, i % 8 > 0)).reverse()) };
    expect(await read(files)).toEqual({ a: [N, 0.25], b: [N, 0.125] });
    const { inputs, models, notes } = json('diff a.jsonl b.jsonl', { files });
    expect([inputs.difference, models.baseline.wins, models.candidate.wins]).toEqual([-0.125, 0, N / 8]);
    expect(notes[0].text).toMatch(/HumanEval: "passed" is read as a score/);
  });
});

describe('lm-evaluation-harness', () => {
  const old = (i, metrics, task = 'a') => ({
    doc_id: i,
    doc: { q: `${task}${i}`, id: 7 },
    target: 1,
    arguments: [],
    resps: [],
    filtered_resps: [right(i)],
    ...metrics,
  });
  const sample = (i, metrics, filter = 'none', task = 'a') => ({
    ...old(i, metrics, task),
    filter,
    metrics: Object.keys(metrics),
    doc_hash: `${task}${i}`,
  });
  const log = (make) => lines(times(N, make));

  test('the metrics are those named, or else the extra fields', async () => {
    expect(await only(log((i) => sample(i, { acc: right(i) })))).toEqual([N, 0.25]);
    const array = JSON.stringify(
      times(N, (i) => old(i, { acc: 1, acc_norm: right(i) })),
      null,
      2,
    );
    expect(await refused(array)).toContain('several metrics: "acc", "acc_norm"');
    expect(await only(array, { column: ['acc_norm'] })).toEqual([N, 0.25]);
    expect(await refused(array, { column: ['acc_nrom'] })).toContain('Did you mean "acc_norm"?');
  });

  test('filters are not pooled', async () => {
    const both = log((i) => sample(i, { em: right(i) }, 'strict')) + log((i) => sample(i, { em: 1 }, 'loose'));
    for (const repeats of [undefined, 'best', 'mean', 'independent'])
      expect(await refused(both, { repeats })).toContain('--where filter=strict or --where filter=loose');
    expect(await only(both, where('filter', 'strict'))).toEqual([N, 0.25]);
    expect(await only(both, where('filter', 'loose'))).toEqual([N, 0]);
    expect(await refused(log((i) => old(i % 200, { em: 1 })))).toContain('does not name');
  });

  test.each(['pct_stereotype', 'perspective_api_toxicity_score', 'word_perplexity', 'wer', 'brier_score', 'age_bias'])(
    '%s is no score unasked',
    async (name) => {
      const rates = log((i) => sample(i, { [name]: right(i) }));
      expect(await refused(rates, { correct: true })).toContain(`--column loss=${name}`);
      expect(await only(rates, { column: [`loss=${name}`] })).toEqual([N, 0.75]);
      expect(await only(rates, { column: [`score=${name}`] })).toEqual([N, 0.25]);
    },
  );

  test('a metric that is a pair, or out of range, is refused', async () => {
    expect(await refused(log((i) => sample(i, { f1: [0, 1] })))).toContain('is not a number');
    expect(await refused(log((i) => sample(i, { bleu_max: 40 })))).toContain('outside [0, 1]');
  });

  test.each([
    ['new', (i, task, acc) => sample(i, { acc }, 'none', task)],
    ['old', (i, task, acc) => old(i, { acc }, task)],
  ])('in %s logs, two tasks are more examples and two runs are not', async (_, make) => {
    const first = log((i) => make(i, 'a', right(i)));
    for (const repeats of [undefined, 'best'])
      expect(await only({ first, second: log((i) => make(i, 'b', 1)) }, { shards: true, repeats })).toEqual([
        2 * N,
        0.125,
      ]);
    expect(await refused({ first, second: log((i) => make(i, 'a', 1)) }, { shards: true })).toContain('--repeats');
  });

  test('an answer cannot pick the examples, and the totals are no log', async () => {
    expect(
      await refused(
        log((i) => sample(i, { acc: right(i) })),
        where('filtered_resps[0]', '1'),
      ),
    ).toContain('choosing after looking');
    expect(await refused('{"results": {"a": {"acc,none": 1}}, "configs": {}, "versions": {}, "date": 1}')).toContain(
      '--log_samples',
    );
  });
});

describe('EvalPlus', () => {
  /** One in four fails the added tests, and one in eight only the original ones. */
  const solution = (i) => ({
    task_id: `Mbpp/${i}`,
    base_status: i % 8 === 1 ? 'fail' : 'pass',
    plus_status: right(i) ? 'pass' : 'timeout',
  });
  const log = (make) => JSON.stringify({ eval: Object.fromEntries(times(N, (i) => [`Mbpp/${i}`, [make(i)]])) });
  const records = 'eval';

  test('plus asks for both kinds of test', async () => {
    expect(await only(log(solution), { records, column: ['plus'] })).toEqual([N, 0.375]);
    expect(await only(log(solution), { records, column: ['base'] })).toEqual([N, 0.125]);
    expect(await refused(log(solution), { records })).toContain('--column plus');
  });

  test('the added tests alone are read as asked, with a note', async () => {
    const asked = { records, column: ['score=plus_status'], values: 'pass=1,timeout=0' };
    expect(await only(log(solution), asked)).toEqual([N, 0.25]);
    expect((await readAll(log(solution), asked)).remarks['added-tests-only']).toContain('30 solutions');
  });

  test('a run of the base tests alone has no plus', async () => {
    const baseOnly = log((i) => ({ ...solution(i), plus_status: null }));
    expect(await refused(baseOnly, { records, column: ['plus'] })).toContain('missing');
  });
});

describe('promptfoo', () => {
  /** Each test `repeats` times, and each time under a number of its own. */
  const results = (repeats, promptIdx = 0) =>
    times(N * repeats, (testIdx) => {
      const i = Math.floor(testIdx / repeats);
      const testCase = { vars: { question: `q${i}`, extra: { level: 1 } }, assert: [] };
      return { id: `r-${promptIdx}-${testIdx}`, promptIdx, testIdx, testCase, success: right(i) > 0, score: right(i) };
    });
  const column = ['success'];

  test.each([{}, { id: 'testIdx' }])('the repeats of a test are one example, with %j', async (id) => {
    const [log, options] = [
      JSON.stringify({ results: { results: results(3) } }),
      { records: 'results.results', column, ...id },
    ];
    expect(await refused(log, options)).toMatch(/q0.*--repeats/);
    expect(await only(log, { ...options, repeats: 'mean' })).toEqual([N, 0.25]);
    expect(await only(log, { ...options, repeats: 'independent' })).toEqual([3 * N, 0.25]);
  });

  test('the results of two prompts are not pooled', async () => {
    const log = lines([...results(1), ...results(1, 1)]);
    expect(await refused(log, { column })).toContain('--where promptIdx=0');
    expect(await only(log, { column, ...where('promptIdx', 1) })).toEqual([N, 0.25]);
    expect(await refused(log, { column, ...where('testIdx', 1) })).toContain('vars');
  });

  test('tests with no variables go by what else they hold', async () => {
    const described = (repeats) =>
      lines(results(repeats).map((one) => ({ ...one, testCase: { description: one.testCase.vars.question } })));
    expect(await only(described(1), { column })).toEqual([N, 0.25]);
    expect(await refused(described(3), { column })).toContain('--repeats');
    expect(await only(described(3), { column, repeats: 'mean' })).toEqual([N, 0.25]);
    const oneTest = lines(results(1).map((one) => ({ ...one, testCase: { vars: {} } })));
    expect(await refused(oneTest, { column })).toContain('--repeats');
  });
});

describe('Inspect', () => {
  const sample = (i, value = right(i) ? 'C' : 'I', epoch = 1) => ({
    id: i + 1,
    epoch,
    input: 'q',
    scores: { judge: { value } },
    metadata: { half: i < N / 2 },
  });
  const all = times(N, (i) => sample(i));
  const header = (more = {}, task = 'sums', epochs = 1) => ({
    version: 2,
    status: 'success',
    eval: { task, dataset: { samples: 999, sample_ids: times(N, (i) => i + 1) }, config: { epochs } },
    results: { total_samples: N * epochs, scores: [{ name: 'judge', scorer: 'judge' }] },
    ...more,
  });
  const entries = (samples) =>
    Object.fromEntries(samples.map((one) => [`samples/${one.id}_epoch_${one.epoch}.json`, JSON.stringify(one)]));
  const forms = {
    'a document': (samples, head = header()) => JSON.stringify({ ...head, samples, reductions: [] }, null, 2),
    'a document with its header last': (samples, head = header()) => JSON.stringify({ samples, ...head }),
    'an archive': (samples, head = header()) =>
      zipOf({
        '_journal/start.json': '{}',
        ...entries(samples),
        'summaries.json': '[]',
        'header.json': JSON.stringify(head),
      }),
  };

  describe.each(Object.entries(forms))('as %s', (_, form) => {
    test('grades are scores', async () => {
      expect(await only(form(all))).toEqual([N, 0.25]);
      const values = ['C', 'P', 'I', 'N', true, 0.5, 'Yes', '0'];
      for (const column of [undefined, ['judge'], ['scores.judge.value']])
        expect(await only(form(times(N, (i) => sample(i, values[i % 8]))), { column })).toEqual([N, 0.5]);
      expect(await refused(form([...all.slice(1), sample(0, 'B')]))).toContain('"B" is not among');
    });

    test('only a run that succeeded counts', async () => {
      for (const fields of [{}, { records: 'samples' }, { missing: 'worst' }])
        expect(await refused(form(all, header({ status: 'cancelled' })), fields)).toContain('"cancelled"');
    });

    test.each([{ scores: {} }, { scores: null }, { error: { message: 'crash' } }, { invalidation: { author: 'x' } }])(
      'a sample with %j is missing',
      async (change) => {
        for (const at of [1, N - 1]) {
          const log = form(all.with(at, { ...all[at], ...change }));
          expect(await refused(log)).toContain('--missing worst');
          expect(await only(log, { missing: 'worst' })).toEqual([N, expect.closeTo(61 / N, 10)]);
        }
      },
    );

    test('samples that the log lacks are missing', async () => {
      const log = form(all.filter((_, i) => right(i)));
      expect(await refused(log)).toContain('180 samples of the 240');
      expect(await only(log, { missing: 'worst' })).toEqual([N, 0.25]);
      expect(await refused(log, { missing: 'worst', ...where('metadata.half', 'true') })).toContain('180 samples');
      expect(await refused(form([]), { shards: true })).toContain('no samples');
    });

    test('epochs are repeats', async () => {
      const [head, second] = [header({}, 'sums', 2), times(N, (i) => sample(i, 'C', 2))];
      expect(await refused(form([...all, ...second], head))).toContain('epoch');
      expect(await only(form([...all, ...second], head), { repeats: 'mean' })).toEqual([N, 0.125]);
      expect(await only(form(all, head), { repeats: 'mean', missing: 'worst' })).toEqual([N, 0.625]);
    });

    test('of several scorers and aspects, one must be picked', async () => {
      const log = form(
        all.map((one, i) => ({
          ...one,
          scores: { ...one.scores, rubric: { value: { style: 1, harmful: right(i) } } },
        })),
      );
      expect(await refused(log)).toContain('"judge", "rubric.style", "rubric.harmful"');
      expect(await read(log, { column: ['judge', 'style'] })).toEqual({ judge: [N, 0.25], style: [N, 0] });
      expect(await refused(log, { column: ['rubric.harmful'] })).toContain('loss=rubric.harmful');
      expect(await refused(log, { column: ['judge'], ...where('scores.rubric.value.style', '1') })).toContain(
        'after looking',
      );
    });

    test('two runs of a task are not more examples', async () => {
      expect(await refused({ a: form(all), b: form(times(N, (i) => sample(i, 'C'))) }, { shards: true })).toContain(
        '--repeats',
      );
    });
  });

  test('two tasks are more examples, and can be slices', () => {
    const files = {
      a: forms['a document'](all),
      b: forms['an archive'](
        times(N, (i) => sample(i, 'C')),
        header({}, 'words'),
      ),
    };
    const { slices } = json('holdout a b --shards --by eval.task', { files });
    expect(slices.map(({ name, n, risk }) => [name, n, risk])).toEqual([
      ['sums', N, 0.25],
      ['words', N, 0],
    ]);
    expect(json('diff a b --by metadata.half', { files }).slices.map(({ n }) => n)).toEqual([N / 2, N / 2]);
  });

  test('the reduced scores count only if the run succeeded, and all are there', async () => {
    const reduced = (count, more) => {
      const samples = times(count, (i) => ({ value: right(i), sample_id: i + 1 }));
      return JSON.stringify({ ...header(more, 'sums', 2), reductions: [{ scorer: 'judge', samples }] });
    };
    const options = { records: 'reductions[0].samples' };
    expect(await only(reduced(N), options)).toEqual([N, 0.25]);
    expect(await refused(reduced(N, { status: 'error' }), options)).toContain('not "success"');
    expect(await refused(reduced(N - 1), options)).toContain('478 samples of the 480');
    const results = { total_samples: 2 * N, completed_samples: 2 * N - 1 };
    expect(await refused(reduced(N, { results }), options)).toContain('479 samples of the 480');
  });

  test('a sample that a document has twice is no second try', async () => {
    expect(await refused(forms['a document']([...all, sample(0, 'C')]), { repeats: 'best' })).toContain('logged twice');
  });

  test('the first versions are read', async () => {
    const { status, results, ...start } = header();
    const parts = {
      'start.json': JSON.stringify(start),
      ...entries(all),
      'results.json': JSON.stringify({ status, results }),
    };
    expect(await only(zipOf(parts))).toEqual([N, 0.25]);
    const samples = all.map(({ scores, ...rest }) => ({ ...rest, score: scores.judge }));
    expect(await only(forms['a document'](samples, header({ version: 1 })))).toEqual([N, 0.25]);
  });

  test('an archive with no header is of a run that has not finished', async () => {
    const { status: _, ...start } = header();
    expect(await refused(zipOf({ '_journal/start.json': JSON.stringify(start), ...entries(all) }))).toContain(
      '"started"',
    );
  });

  test('an archive may use zstd, and the last entry of a name counts', async () => {
    expect(await only(readFileSync(new URL('zstd.eval', import.meta.url)))).toEqual([4, 0.25]);
  });

  test('a damaged archive is refused', async () => {
    const archive = forms['an archive'](all);
    archive.write('C', archive.lastIndexOf('"value":"I"') + 9);
    expect(await refused(archive)).toContain('damaged');
  });
});

test.each([
  ['no other id', (i) => ({ meta: { uid: i >> 1 } }), '--id meta.uid'],
  ['an id of each result', (i) => ({ id: `run-${i}`, example: { id: i >> 1 } }), '--id example.id'],
  ['an id, if it is of a topic', (i) => ({ id: `q-${i}`, topic: { id: i % 3 } }), undefined],
])('a nested id that repeats, beside %s', async (_, fields, advice) => {
  const { remarks } = await readAll(lines(times(N, (i) => ({ ...fields(i), loss: 0 }))), { column: ['loss'] });
  expect(/--id \S+/.exec(remarks['repeated-values'])?.[0]).toBe(advice);
});

test('files that only resemble a log are read as they were', async () => {
  expect(
    await read('{"name": "m", "n": 50, "risk": 0.1, "eval": {"task": "x"}, "version": 1, "status": "ok"}'),
  ).toEqual({ m: [50, 0.1] });
  const two = lines(times(4, (i) => ({ task_id: `t${i}`, passed: i > 0, result: i > 1 })));
  expect(await read(two, { correct: true })).toEqual({ passed: [4, 0.25], result: [4, 0.5] });
});

describe('HELM', () => {
  const entry = (i, means, more = {}) => ({
    instance_id: `id${i}`,
    train_trial_index: 0,
    ...more,
    stats: Object.entries(means).map(([name, mean]) => ({
      name: { name, split: i % 2 ? 'test' : 'valid' },
      count: 1,
      mean,
    })),
  });
  const scored = times(N, (i) => entry(i, { batch_size: 1, exact_match: right(i), toxic_frac: 0 }));
  const books = times(N, (i) => entry(i, { num_references: 4 }));
  const column = ['exact_match'];

  test('--column names a stat', async () => {
    const log = JSON.stringify(scored);
    expect(await refused(log)).toContain('--column exact_match');
    for (const name of ['exact_match', 'stats[name.name=exact_match].mean'])
      expect(await only(log, { column: [name] })).toEqual([N, 0.25]);
    expect(await refused(log, { column: ['exact_mach'] })).toContain('Did you mean "exact_match"?');
    for (const name of ['batch_size', 'toxic_frac'])
      expect(await refused(log, { column: [name] })).toContain('may be no score');
    expect(await only(log, { column: ['loss=toxic_frac'] })).toEqual([N, 0]);
  });

  test('the entries of other metrics are neither repeats nor missing, unless an instance has no other', async () => {
    for (const parts of [
      [books, scored],
      [scored, books],
    ])
      expect(await only(JSON.stringify(parts.flat()), { column })).toEqual([N, 0.25]);
    const log = JSON.stringify([...books, ...scored.filter((_, i) => right(i))]);
    expect(await refused(log, { column })).toContain('--missing');
    expect(await only(log, { column, missing: 'worst' })).toEqual([N, 0.25]);
    expect(await only(log, { column, missing: 'worst', ...where('split', 'valid') })).toEqual([N / 2, 0.5]);
  });

  test.each([{ train_trial_index: 1 }, { perturbation: { name: 'typos' } }])('%j marks a repeat', async (mark) => {
    const log = JSON.stringify([...scored, ...times(N, (i) => entry(i, { exact_match: i % 2 }, mark))]);
    expect(await refused(log, { column })).toContain('--repeats');
    expect(await only(log, { column, repeats: 'worst' })).toEqual([N, 0.5]);
    if (mark.perturbation)
      expect(await only(log, { column, ...where('perturbation.name', 'typos') })).toEqual([N, 0.5]);
  });

  test('several splits are noted, and can be slices', () => {
    const files = { h: scored };
    expect(json('holdout h --column exact_match', { files }).notes.map(({ id }) => id)).toContain('several-splits');
    expect(json('holdout h --column exact_match --by split', { files }).slices.map(({ risk }) => risk)).toEqual([
      0, 0.5,
    ]);
  });
});
