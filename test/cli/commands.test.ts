import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, json, LAUNCHER, refusal, run, TREES } from '../support/run.ts';

const KL = 'pac-bayes --n 1000 --risk 0.1 --kl 5';

// The expected values come from arbitrary-precision arithmetic outside this code.
test.each([
  [KL, 0.1520012],
  [`${KL} --union 20`, 0.15908722],
  ['pac-bayes --n 1000 --risk 0.1 --kl-bits 100', 0.25439471],
  ['pac-bayes --n 1000 --risk 0.1 --kl-per-n 0.02', 0.18307862],
  ['pac-bayes --n 1000 --risk 0.4 --kl 5 --max-loss 4', 0.60800478],
  ['pac-bayes --n 60000 --prior-examples 46888 --risk 0.05 --kl 100', 0.082972989],
  ['pac-bayes --n 30000 --risk 0.3 --kl 100 --delta 0.025 --mc-samples 150000 --union 7', 0.34500295],
  ['holdout --n 1000 --errors 50', 0.062863404],
  ['holdout --n 1000 --accuracy 90%', 0.12480819],
  ['occam --n 1e9 --risk 1% --hypotheses 2^(32*1e6)', 0.046936067],
  ['occam --n 60,000 --risk 0.1 --prior-mass 1e-400', 0.16068557],
  ['catoni --n 1000 --risk 0.1 --kl 5 --lambda 1,2,5', 0.14583644],
  ['catoni --n 1000 --risk 0.1 --kl 5 --lambda ln(n)', 0.16488012],
  ['catoni --n 1000 --risk 0.1 --kl 5 --inverse-temperature n/2', 0.14320309],
  ['catoni --n 1000 --risk 0.1 --kl 5 --lambda 2n/1000', 0.14320309],
  ['compare --n 60_000 --risk 0.1 --kl 5', 0.10619187],
  [['occam', ...TREES], 0.20032715],
  [['pac-bayes', ...TREES, '--posterior', 'gibbs:50'], 0.23083728],
  [['pac-bayes', ...TREES, '--posterior', 'erm'], 0.22150098],
  [['pac-bayes', ...TREES, '--posterior', 'prior', '--vote', '--bound', 'vote-tandem'], 0.54174539],
  [['catoni', ...TREES], 0.21942145],
  [['compare', ...TREES], 0.20323824],
])('%s', (args, value) => {
  expect(json(args).certificate.value).toBeCloseTo(value, 7);
});

test.each([
  ['1200*ln(2)', 1200 * Math.LN2],
  ['log2(8)+log10(100)-sqrt(4)/exp(0)', 3],
  ['2^-1*(pi+e)', (Math.PI + Math.E) / 2],
  ['1e12*(1-0.999999999999)', 1],
  ['1_000*5%', 50],
])('--kl %s', (text, value) => {
  expect(json(`pac-bayes --n 10 --risk 0 --kl ${text}`).inputs.kl).toBeCloseTo(value, 12);
});

test.each([
  ['pac-bayes --n 10 --risk 12 --kl 1', /--risk: 12 is outside.*12%.*--max-loss/],
  ['pac-bayes --n 10.5 --risk 0.1 --kl 1', /--n: 10.5 must be a whole number/],
  ['pac-bayes --n 10 --risk NaN --kl 1', /--risk: "NaN" is not a number/],
  ['pac-bayes --n 10 --risk 0,1 --kl 1', /--risk: "0,1".*decimal point/],
  ['pac-bayes --n 10 --risk= --kl 1', /--risk: "" is not a number/],
  ['pac-bayes --n 10 --risk 0.1 --kl log(8)', /ln, log2 or log10/],
  ['pac-bayes --n 10 --risk 0.1 --kl zeros(1e9)', /zeros/],
  ['pac-bayes --n 10 --risk 0.1 --kl 9^9^9^9', /no finite value/],
  ['pac-bayes --n 10 --risk 0.1 --kl 0/0', /no finite value/],
  ['pac-bayes --n 10 --risk 0.1 --kl 0x10', /not a number/],
  ['pac-bayes --n 10 --risk 0.1 --kl n', /n is unknown/],
  ['pac-bayes --n 10 --risk 0.1', /--kl, --kl-bits/],
  [`${KL} --kl-bits 3`, /--kl and --kl-bits contradict/],
  [`${KL} --delta 0.1 --delta 0.2`, /--delta is given twice/],
  [`${KL} --detla 0.1`, /--delta/],
  [`${KL} --mc-delta 0.1`, /--mc-delta has no effect without --mc-samples/],
  [`${KL} --format json --digits 3`, /--digits has no effect/],
  [`${KL} --format jsno`, /"json"/],
  [`${KL} --bound kl-mauer`, /"kl-maurer"/],
  [`${KL} --bound catoni`, /belongs to the command catoni/],
  [`${KL} --bound split-kl`, /per-example losses/],
  [`${KL} --bound quadratic --two-sided`, /no lower end/],
  [`${KL} --fail-above 5`, /could never fail/],
  [`${KL} --save-posterior q.json`, /without --losses/],
  [`${KL} --plot p.png`, /p\.svg/],
  [`${KL} --plot nowhere/p.svg`, /Cannot write nowhere\/p\.svg/],
  [`${KL} --delta 0.6 --mc-samples 5 --mc-delta 0.4`, /no confidence/],
  ['catoni --n 1000 --risk 0.1 --kl 5 --lambda 1,000', /commas always separate/],
  ['catoni --n 9 --risk 0.1 --kl 5 --lambda 1/2n', /two ways/],
  ['catoni --n 1 --risk 0.1 --kl 5 --lambda ln(n)', /λ must be above 0/],
  ['occam --n 10 --errors 11 --bits 1', /--errors: 11/],
  ['occam --losses nowhere.csv', /Cannot read nowhere\.csv/],
  ['occam --losses .', /is a folder/],
  ['occam --losses l.csv ./l.csv --shards', /given twice/],
  ['occam --losses l.csv --n 5', /--n is 5, but the losses cover 2/],
  ['occam --losses l.csv --bits 0.5', /--bits gives each of the 2/],
  ['occam --losses l.csv --prior p.json', /"beta".*"Betta"/],
  ['holdout --losses l.csv', /Use occam/],
  ['pac-bayes --losses l.csv --posterior p.json', /names "Betta"/],
  ['pac-bayes --losses l.csv --posterior gibbs:-1', /β -1/],
  ['pac-bayes --losses s.csv', /needs one n/],
  ['sample-size --risk 0.2 --target 0.1 --kl 1', /--target/],
  ['sample-size --epsilon 0.1 --kl inf', /does not reach/],
  ['explain kl-mauer', /"kl-maurer"/],
  ['ocam', /occam/],
])('refuses %s', (args, message) => {
  const files = {
    'l.csv': 'alpha,beta\n0,1\n1,1\n',
    'p.json': { alpha: 0.5, Betta: 0.5 },
    's.csv': 'name,risk,n\na,0.1,5\nb,0.1,6\n',
  };
  expect(refusal(args, { files })).toMatch(message);
});

test('a table answers first, rounds up, fits 80 columns and has no colour in a pipe', () => {
  const { stdout } = run(`${KL} --digits 3`);
  expect(stdout.replaceAll('\n', ' ')).toMatch(
    /^With probability at least 95%, the risk of the randomized predictor is at most 0\.153\./,
  );
  const wide = run('occam --losses l.csv --two-sided --digits 12', {
    files: { 'l.csv': `${'long'.repeat(40)},b\n0,1\n` },
  }).stdout;
  for (const text of [stdout, wide, run(['compare', ...TREES]).stdout]) {
    expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
    expect(text).not.toContain('\x1b');
  }
});

test('a tiny δ is not printed as certainty', () => {
  expect(run(`${KL} --delta 1e-100`).stdout).toContain('1 − 1e-100');
  expect(json(`${KL} --delta 1e-100`).certificate.confidence).toBeLessThan(1);
});

test('vacuous is an answer, with its cause', () => {
  const { inputs, certificate } = json('pac-bayes --n 10 --risk 0.1 --kl inf');
  expect([inputs.kl, certificate]).toEqual([
    'Infinity',
    expect.objectContaining({ value: 1, vacuous: true, cause: 'the KL is infinite' }),
  ]);
});

test('a gate fails with exit 1, and the result is still printed', () => {
  expect(run(`${KL} --fail-above 0.15 --format value`)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^0\.152001\d+\n$/),
  });
  expect(run(`${KL} --fail-above 16%`).status).toBe(0);
  expect(run('sample-size --epsilon 0.01 --bits 64 --fail-above 1e5').status).toBe(1);
});

test('the assumptions say what was not given', () => {
  const ids = (args) => json(args).assumptions.map(({ id }) => id);
  expect(ids(['occam', ...TREES.slice(0, 2)])).toContain('fixed-class');
  expect(ids(['occam', ...TREES])).toContain('prior-before-data');
  expect(ids('occam --n 9 --risk 0 --bits 3')).toContain('prefix-free');
  expect(ids('catoni --n 9 --risk 0 --kl 3 --lambda 1')).toContain('lambda-before-data');
  expect(run(`${KL} --format value`).stderr).toContain('assumes: The prior');
});

test('a model file costs its bits and a code for its length', () => {
  expect(json('occam --n 1000 --errors 1 --model-file m', { files: { m: 'xyz' } }).inputs.complexity).toBeCloseTo(
    Math.log(2 ** 24 * 12),
    12,
  );
});

test('a prior matches names whose accents are stored differently', () => {
  const files = { 'l.csv': 'e\u0301,b\n0,1\n', 'p.json': { é: 0.25, b: 0.5 } };
  expect(json('occam --losses l.csv --prior p.json', { files }).hypotheses[0].complexity).toBeCloseTo(Math.log(4), 12);
});

test('a saved posterior reads back, whatever the names, and leaves no draft behind', () => {
  const cwd = folderWith({ 'l.csv': '__proto__,masses,schemaVersion,1\n0,1,0,1\n0.5,0,0.25,0\n' });
  const first = json('pac-bayes --losses l.csv --save-posterior q.json', { cwd });
  expect(json('pac-bayes --losses l.csv --posterior q.json', { cwd }).certificate.value).toBeCloseTo(
    first.certificate.value,
    14,
  );
  expect(JSON.parse(readFileSync(join(cwd, 'q.json'), 'utf8')).schemaVersion).toBe(1);
  expect(readdirSync(cwd).sort()).toEqual(['l.csv', 'q.json']);
});

test('a closed pipe is quiet', () => {
  const cwd = folderWith({ 's.csv': `risk\n${'0.5\n'.repeat(50_000)}` });
  const script = `("${process.execPath}" "${LAUNCHER}" occam --losses s.csv --layout summary --n 9 --format json; echo "exit $?" >&2) | head -n 1`;
  expect(spawnSync('sh', ['-c', script], { cwd, encoding: 'utf8' })).toMatchObject({
    stdout: '{\n',
    stderr: 'exit 0\n',
  });
});

test('a percentage is added or taken away only where points and a share are the same', () => {
  for (const flag of ['--risk 0.1+5%', '--accuracy 0.9-5%', '--risk (1/10)+-5%'])
    expect(refusal(`holdout --n 100 ${flag}`)).toContain('percentage points');
  const risks = ['1-95%', '0.1+(5%)', '0.1+5%*2'].map((risk) => json(`holdout --n 100 --risk ${risk}`).inputs.risk);
  expect(risks).toEqual([0.05, 0.15, 0.2]);
});
