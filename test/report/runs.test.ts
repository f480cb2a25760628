/** The columns of tables of runs and of sweeps. */
import { spawnSync } from 'node:child_process';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { fixture, folderWith, json, refusal, run, TREES } from '../support/run.ts';

const files = { 'r.csv': 'run,lr,risk,kl\nwarm,0.01,0.081234567,120\nlost,0.1,0.5,inf\n' };
const RUNS = 'pac-bayes --runs r.csv --n 5000';
const csv = (args, options) => parse(run(args, options).stdout, { columns: true });

test('--columns picks and orders, and kl is the KL while bound_kl is the bound', () => {
  const [warm, lost] = csv(`${RUNS} --format csv --columns certificate,run,n,kl,KL_per_n,bound_kl,mcallester`, {
    files,
  });
  const [first] = json(RUNS, { files }).runs;
  expect(Object.entries(warm)).toEqual([
    ['certificate', String(first.certificate.value)],
    ['run', 'warm'],
    ['n', '5000'],
    ['kl', '120'],
    ['kl-per-n', '0.024'],
    ['bound_kl', String(first.certificate.value)],
    ['mcallester', String(first.bounds.find(({ id }) => id === 'mcallester').value)],
  ]);
  expect(lost['kl-per-n']).toBe('Infinity');
});

test('an input is rounded for a paper', () => {
  expect(run(`${RUNS} --format markdown --columns run,risk --digits 2`, { files }).stdout).toContain(
    '| warm | 0.081 |',
  );
});

test.each([
  [`${RUNS} --columns run,rsk`, 'Did you mean "risk"?'],
  [`${RUNS} --columns run --best`, '--best'],
  [`${RUNS} --columns run --format json`, 'no effect'],
  [`${RUNS} --columns run --show kl`, 'no effect'],
  [`${RUNS} --steps`, 'one result'],
  ['pac-bayes --n 9 --risk 0 --kl 1 --columns n', '--runs or --sweep'],
  ['pac-bayes --n 9 --risk 0 --kl 1 --sweep gibbs=1,2', '--losses'],
  ['pac-bayes r.csv --posterior erm --sweep gibbs=1,2', '--posterior contradicts'],
  ['pac-bayes r.csv --sweep gibbs=-1,2', '--sweep'],
])('%s is refused', (args, message) => {
  expect(refusal(args, { files })).toContain(message);
});

test.skipIf(spawnSync('pdflatex', ['--version']).error)('a table that overflows has a note, whose columns fit', () => {
  const overflows = (table) => {
    const cwd = folderWith({
      't.tex': `\\documentclass{article}\\usepackage{booktabs}\\begin{document}\\noindent\n${table}\\end{document}`,
    });
    const { status, stdout } = spawnSync('pdflatex', ['-interaction=nonstopmode', '-draftmode', 't.tex'], { cwd });
    expect(status).toBe(0);
    return String(stdout).includes('Overfull \\hbox');
  };
  const wide = run(`${RUNS} --format latex`, { files });
  const [, columns] = /as in --columns (\S+)\./.exec(wide.stderr);
  const narrow = run(`${RUNS} --format latex --columns ${columns}`, { files });
  expect([overflows(wide.stdout), overflows(narrow.stdout), narrow.stderr.includes('--columns')]).toEqual([
    true,
    false,
    false,
  ]);
});

test('a sweep of β goes from the prior to a point mass, and reads stdin once', () => {
  // With β = 0 the posterior is the uniform prior. With a large β it is all on "a", so the KL is ln 3.
  const input = 'a,b,c\n0,1,1\n0,0,1\n1,1,1\n0,1,1\n';
  const [prior, point] = csv('pac-bayes - --sweep gibbs=0,1e4 --format csv', { input });
  expect(Object.keys(prior).slice(0, 4)).toEqual(['gibbs', 'risk', 'kl', 'certificate']);
  expect(prior.kl).toBe('0');
  [2 / 3, 1 / 4].forEach((risk, row) => {
    expect(Number([prior, point][row].risk)).toBeCloseTo(risk, 9);
  });
  expect(Number(point.kl)).toBeCloseTo(Math.log(3), 9);
});

test('a posterior equal to the prior has a KL of 0 in a table', () => {
  expect(run(['pac-bayes', ...TREES, '--posterior', 'prior']).stdout).toContain('KL = 0 nats');
});

test('a sweep of probit adds the test rates after the released columns', () => {
  const args = ['probit', '--data', fixture('pumps.csv'), '--test', fixture('pumps-test.csv'), '--sweep', 'n=50'];
  const [row] = csv([...args, '--format', 'csv']);
  const [{ test: rates }] = json(args).runs;
  expect(Object.entries(row).slice(-2)).toEqual([
    ['test_error', String(rates.error)],
    ['test_risk', String(rates.risk)],
  ]);
});

test.each(['posterior-std=0.05,0.5 --prior-std 1', 'dropout=0.1,0.2 --prior-std 1 --posterior-std 1'])(
  'a sweep of %s needs a typed risk, and gives what-ifs',
  (sweep) => {
    const network = { 'q.json': { mean: [0.1, 0.2] }, 'd.csv': 'a,b\n0,1\n0,0\n', 'k.csv': 'risk\n0.1\n0.2\n' };
    const args = `pac-bayes --posterior q.json --sweep ${sweep}`;
    expect(refusal(`${args} --draws d.csv`, { files: network })).toMatch(/--sweep .* --draws/);
    expect(refusal(`${args} --draw-risks k.csv --n 9`, { files: network })).toMatch(/--sweep .* --draw-risks/);
    const typed = `${args} --n 900 --risk 0.1 --exact-risk`;
    expect(run(`${typed} --quiet`, { files: network }).stdout).toContain('what-if');
    expect(json(typed, { files: network }).notes.map(({ id }) => id)).toContain('what-if');
  },
);
