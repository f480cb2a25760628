import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as library from '../../dist/index.js';
import { CATALOGUE } from '../../src/bounds/catalogue.ts';
import { CLAIM_NAMES } from '../../src/commands/claims.ts';
import { compactJson } from '../../src/report/json.ts';
import { fixture, json, ROOT, refusal, run, TREES } from '../support/run.ts';

const CLAIM = { name: 'c', bound: 'kl-maurer', n: 30000, risk: 0.085, kl: 73 };
const checked = (claim, flags = '') =>
  json(`check c.json${flags}`, { files: { 'c.json': [{ ...CLAIM, ...claim }] } }).claims[0];
const schema = (name) =>
  new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(join(ROOT, 'docs', `${name}.schema.json`), 'utf8')),
  );

test('the fixture has a claim of each verdict', () => {
  const { claims } = json(['check', fixture('claims.csv')]);
  expect(claims.map(({ verdict }) => verdict)).toEqual(['holds', 'rounded', 'understated', 'over-limit']);
});

// The exact value is 0.10710580021.
test.each([
  ['0.1071058002117', '', 'holds', 0],
  ['0.1071057', '', 'rounded', 0],
  ['0.1071057', ' --strict', 'rounded', 1],
  ['0.1071057', ' --tolerance 0', 'understated', 1],
  ['0.107', '', 'rounded', 0],
  ['10.7%', '', 'rounded', 0],
  ['0.1070', '', 'understated', 1],
  ['0.1', '', 'understated', 1],
  ['0.1066', '', 'understated', 1],
  ['0.1066', ' --rounded-inputs', 'rounded', 0],
  ['0.1064', ' --rounded-inputs', 'understated', 1],
  ['0.2', ' --max 0.1', 'over-limit', 1],
])('%s%s is %s', (reported, flags, verdict, status) => {
  const result = run(
    `check --bound kl-maurer --n 30000 --risk 0.085 --kl 73 --reported ${reported}${flags} --format json`,
  );
  expect([JSON.parse(result.stdout).claims[0].verdict, result.status]).toEqual([verdict, status]);
});

test('a coarse value does not add its slack to that of coarse inputs', () => {
  expect(json('check --n 1000 --risk 0.1 --kl 5 --reported 0.15 --rounded-inputs').claims[0].verdict).toBe(
    'understated',
  );
});

test('a trailing zero in JSON counts', () => {
  const verdict = (reported) =>
    json('check -', { input: `[{"n":1000,"risk":0.1,"kl":5.1,"reported":${reported}}]` }).claims[0].verdict;
  expect([verdict('0.152'), verdict('0.1520')]).toEqual(['rounded', 'understated']);
});

test.each([
  ['kl-units', '0.103650', {}],
  ['kl-per-n', '0.091936', {}],
  ['no-log-term', '0.105799', {}],
  ['lambda-tuned', '0.106249', {}],
  ['no-monte-carlo', '0.107106', { 'mc-samples': 1000 }],
  ['no-union', '0.107106', { union: 50 }],
  ['full-n', '0.107106', { prior_examples: 15000 }],
])('the cause %s, and no other', (cause, reported, more) => {
  expect(checked({ reported, ...more }).causes.map(({ id }) => id)).toEqual([cause]);
});

test('a mistake is suggested only for a bound that could have had it', () => {
  const causes = (claim) => checked(claim).causes.map(({ id }) => id);
  expect(causes({ reported: '0.106249', bound: 'catoni' })).toEqual(['lambda-tuned']);
  expect(causes({ reported: '0.106249', bound: 'mcallester' })).toEqual([]);
  const testSet = { risk: undefined, kl: undefined, errors: 2550, reported: '0.085' };
  expect(causes({ ...testSet, bound: 'occam-kl' })).toEqual(['no-log-term']);
  expect(causes({ ...testSet, bound: 'occam-anytime' })).toEqual([]);
});

// The bound is 0.1520, and the observed risk is 0.1.
test('a value above the largest loss may be a percentage', () => {
  const claim = 'check --n 1000 --risk 0.1 --kl 5 --reported';
  expect(refusal(`${claim} 12.0`)).toContain('write 12.0%');
  for (const reported of ['15.3', '15.2', '1.5']) {
    const { claims, guesses } = json(`${claim} ${reported}`);
    expect([claims[0].verdict, guesses.map(({ id }) => id)]).toEqual(['holds', ['percent']]);
  }
  expect(refusal(`${claim} 15.3 --no-guess`)).toContain('15.3%');
  expect(run(`${claim} 15.3 --quiet`).stdout).toContain('15.3%');
  for (const sure of ['1', '15.3%', '120%', '12 --max-loss 20'])
    expect(json(`${claim} ${sure} --no-guess`).guesses).toEqual([]);
  expect(json('check --n 9 --risk 0.5 --kl 900 --bound mcallester --reported 60').guesses).toEqual([]);
});

test('an understated claim says at which n it would hold, and which tighter bound supports it', () => {
  const { holdsAtN, supportedBy } = checked({ reported: '0.10705' });
  const at = (n) => library.pacBayes({ n, risk: 0.085, kl: 73, bound: 'kl-maurer' }).certificate.value;
  expect([at(holdsAtN) <= 0.10705, at(holdsAtN - 1) <= 0.10705]).toEqual([true, false]);
  expect(supportedBy.map(({ id }) => id)).toEqual(['kl']);
  expect(checked({ reported: '0.0800' }).holdsAtN).toBeNull();
});

test('flags fill in what a claim leaves out, and no more', () => {
  expect(checked({ reported: 1 }, ' --delta 0.01 --kl-bits 1').recomputed).toBe(
    checked({ reported: 1, delta: 0.01 }).recomputed,
  );
});

test('every bound can be claimed, with files beside the claims', () => {
  const inputsOf = {
    deterministic: { n: 500, risk: 0.1, kl: 1 },
    'one-draw': { n: 500, risk: 0.1, 'log-ratio': 1 },
    'pick-to-learn': { n: 500, errors: 0, 'compression-set': 9 },
    macro: { losses: 'l.csv', column: 'b', by: 'a', macro: true },
    'vote-holdout': { losses: 'l.csv', posterior: 'prior' },
    'vote-brier': { losses: 'p.csv', label: 'label' },
  };
  const claims = CATALOGUE.map(({ id }) => ({
    name: id,
    bound: id,
    reported: 0,
    ...(inputsOf[id] ?? { losses: 'l.csv' }),
  }));
  const files = {
    'paper/c.json': claims,
    'paper/l.csv': `a,b\n${'0,1\n0,0\n0,0\n0,0\n'.repeat(100)}`,
    'paper/p.csv': `label,a,b\n${'1,1,2\n0,0,0\n2,2,2\n'.repeat(100)}`,
  };
  expect(json('check paper/c.json', { files }).claims.map(({ bound, verdict }) => [bound, verdict])).toEqual(
    CATALOGUE.map(({ id }) => [id, 'understated']),
  );
  expect(schema('claims')(claims)).toBe(true);
});

test.each([
  [[{ ...CLAIM, reported: 0.5, unoin: 20 }], /c\.json:1: "unoin".*"union"/],
  [[{ ...CLAIM }], /no reported value/],
  [[{ ...CLAIM, reported: 'n/a' }], /column "reported"/],
  [[{ ...CLAIM, reported: 0.5, kl: undefined }], /claim "c": .*--kl/],
  [[{ ...CLAIM, reported: 0.5, max: 5 }], /could never fail/],
  [[], /no claim/],
  [{ schemaVersion: 1, command: 'decode' }, /nothing to check/],
])('refuses %j', (claims, message) => {
  expect(refusal('check c.json', { files: { 'c.json': claims } })).toMatch(message);
});

test('CI formats escape names, and point at the line', () => {
  const files = { 'a,b.csv': 'name,n,risk,kl,reported\nok,9,0,0,1\n"x<&>\n::y%",9,0,0,0.01\n' };
  const junit = run('check a,b.csv --format junit', { files }).stdout;
  expect(junit).toMatch(/tests="2" failures="1".*<testcase name="x&lt;&amp;&gt;\\n::y%".*<failure type="understated"/s);
  const lines = run('check a,b.csv --format github', { files }).stdout.trim().split('\n');
  expect(lines).toEqual([
    expect.stringMatching(/^::error file=a%2Cb\.csv,line=3,title=x<&>\\n%3A%3Ay%25 /),
    'pacbound: 1 of 2 claims failed.',
  ]);
});

function expectSavedResultsToHold(results) {
  const verdicts = (list) =>
    json('check - --strict', { input: list.map(compactJson).join('\n') }).claims.map(({ verdict }) => verdict);
  const lowered = ({ certificate: { value, n, ...rest }, ...result }) => ({
    ...result,
    certificate: n ? { ...rest, n: n * 0.99 } : { ...rest, value: value * 0.99 },
  });
  expect(verdicts(results)).toEqual(results.map(() => 'holds'));
  expect(verdicts(results.map(lowered))).toEqual(results.map(() => 'understated'));
  const validate = schema('result');
  for (const result of results)
    expect(validate(JSON.parse(compactJson(result))), JSON.stringify(validate.errors)).toBe(true);
}

/** These need files or flags of their own, and check-saved.test.ts has a result of each. */
const UNREACHED = ['deterministic', 'macro', 'pick-to-learn', 'one-draw', 'vote-brier', 'vote-holdout'];

test('whatever is certified holds when it is checked, and fails when lowered by 1%', () => {
  const share = fc.integer({ min: 0, max: 1000 }).map((count) => count / 1000);
  const maybe = (values) => fc.option(values, { nil: undefined, freq: 2 });
  const common = {
    delta: fc.constantFrom(0.05, 0.3, 1e-9, 1e-100),
    union: maybe(fc.integer({ min: 1, max: 99 })),
    maxLoss: maybe(fc.constantFrom(1, 3, 7.7)),
    bound: maybe(fc.constantFrom(...CATALOGUE.map(({ id }) => id))),
  };
  const n = fc.constantFrom(1, 2, 30, 5000, 1e6, 1e12);
  const cost = fc.constantFrom(0, 0.3, 12, 5000, Number.POSITIVE_INFINITY);
  const losses = fc
    .constantFrom(share, fc.nat(1))
    .chain((cell) => fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { minLength: 20, maxLength: 60 }));
  const randomized = {
    n,
    risk: share,
    kl: cost,
    mcSamples: maybe(n),
    priorExamples: maybe(fc.nat(20)),
    twoSided: maybe(fc.boolean()),
  };
  const listed = { losses, prior: maybe(fc.constant([0.5, 0, 0.25])) };
  const lambda = maybe(fc.constantFrom(0.7, [1, 2, 5], Math.log));
  const calls = [
    [library.holdout, { n, errors: fc.nat(30), twoSided: fc.boolean() }],
    [library.occam, { n, risk: share, complexity: cost }],
    [library.occam, listed],
    [library.pacBayes, randomized],
    [library.pacBayes, { ...listed, vote: fc.boolean() }],
    [library.pacBayes, { losses, vote: fc.constant(true), bound: fc.constant('vote-tandem') }],
    [library.catoni, { ...randomized, lambda }],
    [library.catoni, { ...listed, lambda }],
    [library.compare, randomized],
    [library.compare, listed],
    [
      library.sampleSize,
      {
        risk: maybe(share),
        epsilon: fc.constantFrom(0.1, 0.003),
        kl: cost,
        lambda: maybe(fc.constantFrom(20, [1, 50])),
      },
    ],
    [library.sampleSize, { risk: maybe(share), epsilon: fc.constantFrom(0.1, 0.003), bits: cost }],
  ];
  const results = calls.flatMap(([solve, fields]) =>
    fc.sample(fc.record({ ...common, ...fields }), { seed: 3, numRuns: 250 }).flatMap((options) => {
      try {
        return [solve(options)];
      } catch (error) {
        if (error instanceof library.InputError) return [];
        throw error;
      }
    }),
  );
  const reached = new Set([...results.map(({ certificate }) => certificate.id), ...UNREACHED]);
  expect(CATALOGUE.map(({ id }) => id).filter((id) => !reached.has(id))).toEqual([]);
  expectSavedResultsToHold(results);
});

test('so do the results that only files can give', () => {
  const cwd = ROOT;
  const network =
    '--posterior fixtures/network.safetensors --fixed-tensors norm.* --draws fixtures/network-draws.npy.gz';
  expectSavedResultsToHold([
    json(`compare ${network} --prior-grid 10,20`, { cwd }),
    json('occam --n 2000 --errors 100 --model-file fixtures/quantized.bin', { cwd }),
    json(['pac-bayes', ...TREES, '--vote', '--bound', 'vote-tandem']),
    json('probit --data fixtures/pumps.csv --bias --prior-split 0.5 --lambda 2', { cwd }),
    json('probit --data fixtures/topics.libsvm --bound deterministic', { cwd }),
    json('probit --data fixtures/chains.jsonl --mc-samples 50', { cwd }),
    json('pac-bayes --runs fixtures/runs.csv --column risk=train/err --n 9000 --skip-invalid --best', { cwd }),
  ]);
});

test('a saved result also answers for its confidence and its lower end', () => {
  const result = library.pacBayes({ n: 1000, risk: 0.3, kl: 5, twoSided: true });
  const fault = (change) =>
    json('check -', { input: JSON.stringify({ ...result, certificate: { ...result.certificate, ...change } }) })
      .claims[0];
  expect(fault({ confidence: 0.99 })).toMatchObject({
    verdict: 'understated',
    fault: expect.stringContaining('confidence'),
  });
  expect(fault({ lower: 0.24 })).toMatchObject({ verdict: 'understated', fault: expect.stringContaining('lower end') });
});

test('the schemas fit the other outputs and every field, and refuse what is wrong', () => {
  const [result, claims] = [schema('result'), schema('claims')];
  const outputs = [
    'check fixtures/claims.csv',
    'pac-bayes --runs fixtures/runs.csv --column risk=train/err --n 9000 --skip-invalid',
    'sample-size --kl 5 --sweep epsilon=0.1,0.2',
    'sample-size --risk 0.01 --target 0.02 --power 0.9',
    'surrogates --scores fixtures/chain-scores.jsonl',
    'decode --scores fixtures/chain-scores.jsonl',
    'explain kl',
    'rank fixtures/leaderboard.csv --correct',
    'rank fixtures/ratings.csv --score-range 1..10',
    'sample-size --difference 0.1 --disagreement 0.3 --power 0.8',
    'check test/saved/compare-1.json',
    'holdout --n 99 --accuracy 0.9 --min-accuracy 0.5',
    'holdout --errors 1 --sweep n=9,99 --fail-above 0.9',
    'check --n 99 --errors 1 --reported-accuracy 0.9',
    'diff fixtures/digits-tree-losses.csv --baseline depth8-seed0 --candidate depth8-seed1 --two-sided',
    'holdout fixtures/class-scores.csv --label label --loss-function top-1 --by label --two-sided',
    'pac-bayes --kl 9 --draws fixtures/network-draws.npy.gz --mc-bound gaffke',
    'pac-bayes --kl 9 --draws fixtures/network-draws.npy.gz --fresh-draws',
    'occam --n 99 --risk 0.1 --bits 1 --subsample 50',
  ];
  for (const args of outputs)
    expect(result(json(args, { cwd: ROOT })), `${args}: ${JSON.stringify(result.errors)}`).toBe(true);
  const good = library.holdout({ n: 9, errors: 1 });
  expect(result({ ...good, certificate: { ...good.certificate, value: undefined } })).toBe(false);
  expect(result({ ...good, surprise: 1 })).toBe(false);
  const claimable = CLAIM_NAMES.filter(
    (name) =>
      !['epsilon', 'target', 'power', 'disagreement', 'trials', 'histogram', 'scores', 'beta', 'hamming'].includes(
        name,
      ),
  );
  expect(
    claimable.filter((name) => !claims([{ reported: 1, [name.replace(/[A-Z]/g, '_$&').toLowerCase()]: '1' }])),
  ).toEqual([]);
  expect([claims([{ reported: 1, unoin: 2 }]), claims([{ n: 2 }]), claims([{ reported: 1, 'x-mine': {} }])]).toEqual([
    false,
    false,
    true,
  ]);
});
