import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { pacBayes } from '../../dist/index.js';
import { json, refusal, run } from '../support/run.ts';

const RUNS = { 'r.csv': ',run,train/err,KL,delta\n0,a,0.1,50,0.9\n1,"b,2",0.05,80,0.9\n2,c,,7,0.9\n' };
const ARGS = 'pac-bayes --runs r.csv --column risk=train/err --n 5000';
const value = (options) => pacBayes({ n: 5000, ...options }).certificate.value;
const VALUES = [value({ risk: 0.1, kl: 50 }), value({ risk: 0.05, kl: 80 })];

test('a bad row stops everything, and names its place', () => {
  expect(refusal(`${ARGS} --format value`, { files: RUNS })).toMatch(/r\.csv:4, column "train\/err".*--skip-invalid/);
});

test('every format keeps a row for a row', () => {
  const files = RUNS;
  expect(run(`${ARGS} --skip-invalid --format value`, { files }).stdout).toBe(`${VALUES.join('\n')}\n\n`);
  const { runs } = json(`${ARGS} --skip-invalid`, { files });
  expect(runs.map(({ certificate, row }) => [row.run, certificate?.value])).toEqual([
    ['a', VALUES[0]],
    ['b,2', VALUES[1]],
    ['c', undefined],
  ]);
  const data = parse(run(`${ARGS} --skip-invalid --format csv`, { files }).stdout.trim(), { columns: true });
  expect(data[1]).toMatchObject({
    run: 'b,2',
    delta: '0.9',
    certificate: String(VALUES[1]),
    bound_kl: String(VALUES[1]),
    pacbound_error: '',
  });
  expect(data[2]).toMatchObject({ certificate: '', pacbound_error: expect.stringContaining('missing') });
});

test('--best pays for every row, bad ones too', () => {
  const best = json(`${ARGS} --skip-invalid --best --union 2`, { files: RUNS });
  expect([best.row.run, best.certificate.value]).toEqual(['b,2', value({ risk: 0.05, kl: 80, union: 6 })]);
});

test('--best ranks the rows after paying, which can reorder them', () => {
  const files = { 'r.csv': `n,risk,kl\n100,0,0\n1e6,0.056,0\n${'10,1,0\n'.repeat(8)}` };
  const alone = json('pac-bayes --runs r.csv', { files }).runs.map(({ certificate }) => certificate.value);
  expect(alone[0]).toBeLessThan(alone[1]);
  expect(json('pac-bayes --runs r.csv --best', { files }).inputs.n).toBe(1e6);
});

test('JSON Lines may bring new names later, and hold Infinity', () => {
  const input = '{"n":10,"risk":0.1,"kl":Infinity}\n{"n":5000,"risk":0.1,"kl_per_n":0.01,"tag":{"a":1}}\n';
  const data = parse(run('pac-bayes --runs - --format csv', { input }).stdout.trim(), { columns: true });
  expect(data).toMatchObject([
    { certificate: '1', tag: '' },
    { certificate: String(VALUES[0]), tag: '{"a":1}' },
  ]);
});

test.each([
  ['holdout', 'n;errors\n1000;50\n', 0.062863404],
  ['occam --bits 64', 'n,errors\n1000,42\n', 0.13010004],
  ['catoni --column lambda=l', 'n;risk;kl;l\n1000;0,1;5;2,0\n', 0.14320309],
  ['compare', 'n,risk,kl\n60000,0.1,5\n', 0.10619187],
  ['sample-size --epsilon 0.0377', 'risk,kl\n0.13,5\n', 2223],
])('%s takes runs', (command, input, expected) => {
  expect(Number(run(`${command} --runs - --format value`, { input }).stdout)).toBeCloseTo(expected, 7);
});

test('the gate sees every row', () => {
  expect(run(`${ARGS} --skip-invalid --fail-above 0.12`, { files: RUNS }).status).toBe(1);
  expect(run(`${ARGS} --skip-invalid --fail-above 0.2`, { files: RUNS }).status).toBe(0);
});

test('output past what is held in memory comes back whole and in order', () => {
  const input = `n,risk,kl,note\n${Array.from({ length: 9000 }, (_, i) => `${i + 1},0,0,${'é'.repeat(2000)}\n`).join('')}`;
  const sizes = run('pac-bayes --runs - --format csv', { input })
    .stdout.trim()
    .split('\n')
    .slice(1)
    .map((line) => Number.parseInt(line, 10));
  expect(sizes).toEqual(Array.from({ length: 9000 }, (_, i) => i + 1));
});

test.each([
  ['an empty cell that would drop a cost', 'n,risk,kl,mc_samples\n9,0,0,5\n9,0,0,\n', '', /:3, column "mc_samples"/],
  ['a value out of range', 'n,Risk,kl\n9,1.5,0\n', '', /:2, column "Risk": 1\.5 is outside/],
  ['a flag that no row uses', 'n,risk,kl\n9,0,0\n', ' --n 5', /--n has no effect/],
  ['a misspelt column', 'n,err,kl\n9,0,0\n', ' --column risk=erorr', /no column "erorr"/],
  ['no valid row', 'n,risk,kl\n9,,0\n', ' --skip-invalid', /No row is valid/],
  ['two values of δ under --best', 'n,risk,kl,d\n9,0,0,0.1\n9,0,0,0.2\n', ' --best --column delta=d', /one δ/],
  ['a row of totals', 'run,n,risk,kl\na,9,0,0\nTotal,9,0,0\n', '', /"Total"/],
])('refuses %s', (_, input, flags, message) => {
  expect(refusal(`pac-bayes --runs -${flags}`, { input })).toMatch(message);
});

test('a sweep includes both ends, is log-spaced where it can be, and equals the one-offs', () => {
  const { runs } = json('pac-bayes --risk 0.1 --kl 5 --sweep n=100..1e6');
  const sizes = runs.map(({ inputs }) => inputs.n);
  expect([sizes[0], sizes[6], sizes.at(-1)]).toEqual([100, 1e4, 1e6]);
  expect(runs[6].certificate.value).toBe(value({ n: 1e4, risk: 0.1, kl: 5 }));
  expect(json('pac-bayes --n 9 --kl 5 --sweep risk=0..0.5').runs[5].inputs.risk).toBe(0.25);
  expect(json('catoni --n 9 --risk 0 --kl 5 --sweep lambda=1,2').runs.map(({ budget }) => budget[0].splits)).toEqual([
    undefined,
    undefined,
  ]);
});

test.each([
  ['--n 5 --sweep n=1..9', /--n contradicts/],
  ['--sweep n=1..9 --best', /--best cannot go/],
  ['--sweep n=1,000', /commas always separate/],
  ['--sweep bits=1..9', /must be n, risk, .*delta, .*kl, /],
  ['--sweep n=0..9', /--sweep: 0 must be/],
])('refuses %s', (flags, message) => {
  expect(refusal(`pac-bayes --risk 0.1 --kl 5 ${flags}`)).toMatch(message);
});

test.each([
  ['fresh-draws=x --mc-samples 10', ['false', 'true'], 'weight draws of its own'],
  ['prior-examples=x', [0, 10], 'did not train the prior'],
  ['union=x', [2, 30], 'Likewise for the other rows'],
])('values alone come with the assumptions of every row: %s', (flags, cells, expected) => {
  const files = { 'r.csv': `x\n${cells.join('\n')}\n` };
  const args = `pac-bayes --runs r.csv --n 1000 --risk 0.1 --kl 5 --column ${flags} --format`;
  const assumed = (format) => run(`${args} ${format}`, { files }).stderr.match(/^assumes: .*/gm);
  expect(assumed('value').join()).toContain(expected);
  expect(assumed('value')).toEqual(assumed('csv'));
});

test('so do those of a sweep', () => {
  const { stderr } = run('pac-bayes --n 1000 --risk 0.1 --kl 5 --sweep prior-examples=0,10 --format value');
  expect(stderr).toContain('did not train the prior');
});

test('a switch in a later row is checked like one in the first', () => {
  const files = { 'r.csv': 'x\nfalse\ntrue\n' };
  expect(refusal('pac-bayes --runs r.csv --n 9 --risk 0 --kl 5 --column fresh-draws=x', { files })).toMatch(
    /r\.csv:3.*--fresh-draws has no effect/,
  );
});

test('a sweep over δ′ reads its draws once', () => {
  const input = `a,b\n${'0,1\n0,0\n'.repeat(50)}`;
  const { runs } = json('pac-bayes --draws - --kl 1 --sweep mc-delta=0.01,0.1', { input });
  expect(runs.map(({ inputs, row }) => [inputs.mcDelta, inputs.risk, row])).toEqual([
    [0.01, 0.25, { 'mc-delta': 0.01 }],
    [0.1, 0.25, { 'mc-delta': 0.1 }],
  ]);
});

test('a warning or a condition of one row is not lost among the others', () => {
  const files = {
    'r.csv': 'f,b\na.csv,kl-anytime\nb.csv,kl\n',
    'a.csv': 'm\n0\n1\n0\n',
    'b.csv': 'm\nTrue\nFalse\nFalse\n',
  };
  const { stderr } = run('pac-bayes --runs r.csv --column losses=f bound=b --format csv', { files });
  expect(stderr).toMatch(/--correct.*So in 1 of 2 rows/);
  expect(stderr).toMatch(/their number was fixed beforehand\.\n/);
});

test('a range may lie below 0, or have 0 at both ends', () => {
  const files = { 's.csv': 'name,errors,n,penalty\na,3,100,9\nb,9,100,8\n' };
  const { runs } = json('occam s.csv --regularization 1 --sweep log-normalizer=-6..-1', { files });
  expect(runs.map(({ row }) => row['log-normalizer'])).toEqual(Array.from({ length: 11 }, (_, i) => i / 2 - 6));
  expect(json('holdout --n 9 --sweep risk=0..0').runs).toHaveLength(1);
});

test.each([
  ['pac-bayes', 'n,err,kl\n9,0,0\n', /needs one of --risk/, true],
  ['pac-bayes --fresh-draws', 'n,risk,kl,m\n9,0,0,5\n', /no effect without --mc-samples/, true],
  ['sample-size --target 0.1', 'kl,err\n5,0\n', /needs --risk/, true],
  ['pac-bayes', 'n,kl\n9,0\n', /needs one of --risk/, false],
  ['pac-bayes --delta 0.1 --confidence 0.9', 'run,n,risk,kl\na,9,0,0\n', /contradict/, false],
  ['pac-bayes --bound occam', 'run,n,risk,kl\na,9,0,0\n', /belongs to the command/, false],
])('--column is offered only where a spare column could give what is lacking: %s', (args, input, fault, offered) => {
  const message = refusal(`${args} --runs -`, { input });
  expect(message).toMatch(fault);
  expect(message.includes('--column')).toBe(offered);
});

const SUBSAMPLED = { 's.csv': 'n,risk,params.subsample\n100000,0.01,100\n100000,0.02,100\n100000,,100\n' };
const OCCAM = 'occam --runs s.csv --bits 10 --skip-invalid';

test.each(['', ' --best'])('an unused column that is named like a cost is refused under --no-guess%s', (best) => {
  expect(refusal(`${OCCAM}${best} --no-guess`, { files: SUBSAMPLED })).toContain('--column subsample=params.subsample');
  const settled = run(`${OCCAM}${best} --no-guess --column subsample=params.subsample`, { files: SUBSAMPLED });
  expect(settled.status, settled.stderr).toBe(0);
});

test('a cost that only a late record has is a guess too', () => {
  const record = (more) => `${JSON.stringify({ n: 1000, risk: 0.1, ...more })}\n`;
  const files = { 's.csv': record().repeat(300) + record({ subsample: 10 }) };
  expect(refusal(`${OCCAM} --no-guess`, { files })).toContain('"subsample" was not used');
});
