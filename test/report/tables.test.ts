/** What a table shows, and what it leaves for the asking. */
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { figureText } from '../../src/report/view.ts';
import { folderWith, json, refusal, run, TREES } from '../support/run.ts';

const COMPARE = 'compare --n 8708 --risk 0.1 --kl 5';
const rows = (args) => [...run(args).stdout.matchAll(/^([a-z-]+) +0\.\d/gm)].map(([, id]) => id);

test('a simple one-off fits 12 lines, with two for what is always assumed', () => {
  const lines = run('holdout --n 1000 --errors 50').stdout.trimEnd().split('\n');
  expect(lines.length).toBeLessThanOrEqual(12);
  expect(lines.slice(-2).join(' ')).toMatch(
    /^It rests on independent examples, no training or selection on them.*explain assumptions/,
  );
});

test.each([
  'holdout fixtures/test-losses.csv',
  'pac-bayes --n 1000 --risk 0.1 --kl 5',
  'compare --n 1000 --risk 0.1 --kl 5',
  'catoni --n 1000 --risk 0.1 --kl 5 --lambda 2',
  'occam --n 60000 --errors 100 --bits 2000',
  'occam --n 1000 --errors 100 --hypotheses 20',
  'sample-size --risk 0.05 --target 0.1',
  'sample-size --risk 0.05 --target 0.1 --hypotheses 100',
  'sample-size --risk 0.05 --target 0.1 --kl 5',
  'sample-size --risk 1% --target 2% --power 90%',
])('and so does %s', (args) => {
  expect(run(args).stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(12);
});

test('pac-bayes leaves out the minor variants of kl and says so, unless one is the certificate', () => {
  const args = 'pac-bayes --n 1000 --risk 0.1 --kl 5';
  expect(rows(args)).toEqual(['kl', 'kl-maurer', 'quadratic', 'mcallester']);
  expect(run(args).stdout).toContain('3 more with --show all');
  expect(rows(`${args} --bound pinsker`)).toContain('pinsker');
  expect(run('sample-size --risk 0 --target 0.1 --kl 5 --format csv').stdout).toContain('refined-pinsker');
});

test('a note is left out where the line of what was read says as much, and is made once for several files', () => {
  const more = 'id,text,loss\nq1,x,0\nq2,y,1\nq3,z,0\n';
  const files = { 'l.csv': 'id,loss\nq1,0\nq2,1\nq3,0\n', 'a.csv': more, 'b.csv': more };
  for (const args of ['holdout l.csv', 'holdout l.csv --sweep delta=0.1,0.2']) {
    expect(run(args, { files }).stdout).toMatch(/^Read 3 examples by id/m);
    expect(run(args, { files }).stdout).not.toContain('taken for ids');
  }
  expect(json('holdout l.csv', { files }).notes.map(({ id }) => id)).toContain('id-columns');
  expect(run('occam a.csv b.csv', { files }).stdout.match(/^Note: .*taken for ids/gm)).toEqual([
    expect.stringMatching(/^Note: a.csv and b.csv: .*"text"/),
  ]);
});

test('runs that are two-sided show both ends', () => {
  // With no error, the ends are 0 and 1 − 0.025^(1/n); with n errors, 0.025^(1/n) = 0.69150… and 1.
  const args = 'holdout --n 10 --sweep errors=0,10 --two-sided --show occam-binomial';
  expect(run(`${args} --format markdown`).stdout).toMatch(/certificate_lower.*0\.3085 \| 0 \|.*1 \| 0\.6915 \|/s);
  expect(run(`${args} --as accuracy`).stdout).toMatch(/certificate_upper\n.* 1\n.* 0\.3085\n/);
  expect(run(`${args} --plot -`).stdout).toContain('lower end');
});

test('a table of runs gives its first errors whole', () => {
  const files = { 'r.csv': `n,risk\n9,0\n${'9,7\n'.repeat(7)}` };
  const { stdout } = run('holdout --runs r.csv --skip-invalid', { files });
  expect(stdout.match(/^Not solved: r.csv:\d, column "risk": 7 is outside/gm)).toHaveLength(5);
  expect(stdout).toContain('2 more errors in --format csv');
});

test('a caption does not give one n to hypotheses that differ in it, or that of one slice to a sweep', () => {
  const files = { 's.csv': 'name,risk,n\na,0.1,100\nb,0.1,90000\n', 'l.csv': `group,loss\n${'a,0\nb,1\n'.repeat(9)}` };
  const markdown = (args) => run(`${args} --format markdown --title T`, { files }).stdout;
  expect(markdown('occam s.csv')).toMatch(/n = 100 to 90,000,.*\| a .*\| 100 \|\n/s);
  const sweep = 'holdout l.csv --by group --sweep delta=0.1,0.2';
  expect(markdown(sweep)).toContain('(n = 18,');
  expect(run(sweep, { files }).stdout).toContain('risk in the worst slice');
});

test('--top is offered only where it would list more', () => {
  expect(run(['pac-bayes', ...TREES, '--posterior', 'erm']).stdout).not.toContain('--top');
});

test.each([1, 2, 4, 17])('at %i digits, each end that is printed lies outside that in JSON', (digits) => {
  const row = (i) => `q${i},${'xy'[i % 2]},${Number(i % 7 === 0)},${Number(i % 3 === 0)}\n`;
  const files = { 'l.csv': `id,group,new,old\n${Array.from({ length: 900 }, (_, i) => row(i)).join('')}` };
  const ends = (args) =>
    [
      ...run(`${args} --format markdown --digits ${digits}`, { files }).stdout.matchAll(
        /^\| [xy] .* (\S+) \| (\S+) \|$/gm,
      ),
    ].map((match) => match.slice(1).map(Number));
  const diff = 'diff l.csv --baseline old --candidate new --by group --two-sided';
  const holdout = 'holdout l.csv --column new --by group --two-sided';
  for (const [args, more] of [
    [diff, ''],
    [holdout, ''],
    [holdout, ' --as accuracy'],
  ]) {
    const printed = ends(args + more);
    expect(printed).toHaveLength(2);
    json(args, { files }).slices.forEach(({ lower, value }, i) => {
      expect(printed[i][0]).toBeLessThanOrEqual(more ? 1 - value : lower);
      expect(printed[i][1]).toBeGreaterThanOrEqual(more ? 1 - lower : value);
    });
  }
});

test('a gate names the slice that fails it', () => {
  const files = { 'l.csv': `group,loss\n${'a,0\nb,1\n'.repeat(9)}` };
  expect(run('holdout l.csv --by group --fail-above 0.9', { files }).stderr).toContain('in the slice "b"');
});

test('an assumption of this run alone is printed whole', () => {
  expect(run(['occam', ...TREES.slice(0, 2)]).stdout).toMatch(/^Assumes: The listed hypotheses.*not training losses/ms);
});

test.each([
  ['occam --n 99 --risk 0.1 --hypotheses 9 --max-loss 3', /a class fixed before them, losses in \[0, 3\]/],
  ['sample-size --risk 0.1 --target 0.2 --kl 5', /and one KL at any n/],
  ['sample-size --sweep risk=0.01,0.1 --target 0.2 --kl 5', /and one KL at any n/],
  ['sample-size --epsilon 0.1 --bits 5', /and one complexity at any n/],
  ['sample-size --risk 1% --target 2% --power 90%', /Assumes: The loss is 0-1, with a true risk/],
])('a table sums up what is usual, and JSON has none of its words: %s', (args, expected) => {
  expect(run(args).stdout.replaceAll('\n', ' ')).toMatch(expected);
  for (const remark of json(args).assumptions) expect(Object.keys(remark)).toEqual(['id', 'text']);
});

test("the first row's range of losses does not stand for rows that differ in it", () => {
  const { stdout } = run('holdout --n 90 --risk 0.1 --sweep max-loss=1,5');
  expect(stdout).toMatch(/^Assumes: Every loss lies in \[0, 1\].*Likewise/m);
  expect(stdout).not.toMatch(/losses\sin/);
});

test('compare lists the tightest and the textbook bound of each family, unless asked', () => {
  expect(rows(COMPARE)).toEqual(['kl', 'mcallester', 'catoni', 'catoni-linear']);
  expect(run(COMPARE).stdout).toContain('6 more with --show all');
  expect(rows(`${COMPARE} --bound pinsker`)).toContain('pinsker');
  expect(rows(`${COMPARE} --show quadratic,kl`)).toEqual(['kl', 'quadratic']);
  expect(rows(`${COMPARE} --show all`)).toHaveLength(10);
  expect([COMPARE, `${COMPARE} --show all`].map((args) => run(args).stdout.includes('Skipped'))).toEqual([false, true]);
  expect(run(`${COMPARE} --format csv`).stdout).toContain('refined-pinsker');
  expect(run('compare --risk 0 --kl 5 --sweep n=9,99 --show kl --format csv').stdout).toMatch(
    /^n,certificate,bound_kl\n/,
  );
  expect(json(`${COMPARE} --show kl`).bounds).toHaveLength(10);
  expect(refusal(`${COMPARE} --show split-kl`)).toContain('needs per-example losses');
  expect(refusal(`${COMPARE} --show kl --format value`)).toContain('no effect');
});

test('--quiet leaves the first sentence, and nothing on stderr', () => {
  expect(run('holdout --n 100 --errors 0 --quiet')).toMatchObject({
    stdout: 'With probability at least 95%, the risk of the hypothesis is at most 0.02952.\n',
    stderr: '',
  });
  expect(run(`${COMPARE} --quiet --format csv`).stderr).toBe('');
  // 1 − 0.05^(1/n) is 0.25886… and 0.029513….
  expect(run('holdout --errors 0 --sweep n=10,100 --quiet').stdout).toContain('from 0.02952 to 0.2589.');
});

test('a caption states n and the confidence', () => {
  expect(run(`${COMPARE} --format markdown --title A*`).stdout).toMatch(
    /^Table: A\\\* \(n = 8,708, confidence 95%\)\.\n\n\|/,
  );
  expect(run('holdout --errors 0 --n 9 --sweep delta=0.1,0.01 --format latex --title A').stdout).toContain(
    '\\caption{A (n = 9, confidence at least 90\\% for each).}',
  );
});

test('a plot has at most five curves, unless asked for more', () => {
  const curves = (more) =>
    run(['compare', ...TREES, '--sweep', 'delta=1e-6..0.1', '--plot', '-', ...more]).stdout.match(/points="[^"]{99,}"/g)
      .length;
  expect([curves([]), curves(['--show', 'all'])]).toEqual([5, json(['compare', ...TREES]).bounds.length]);
});

test('negative numbers round outward', () => {
  expect(['up', 'down', 'nearest'].map((round) => figureText({ value: -0.12345, round }, 3))).toEqual([
    '-0.123',
    '-0.124',
    '-0.123',
  ]);
});

const COMMANDS = [
  '::error::a',
  '::warning::b',
  'c\n::error::c',
  'd ##[error]d',
  '##vso[task.complete]e',
  `${'f '.repeat(20)}::error::f`,
];
const named = {
  'r.json': COMMANDS.map((name) => ({ name, n: 9, errors: 0 })),
  'l.json': Object.fromEntries(COMMANDS.map((name) => [name, [0]])),
};

test.each([
  ...['table', 'json', 'csv', 'markdown', 'latex'].map((format) => `occam l.json --format ${format}`),
  'occam l.json --plot -',
  'holdout l.json',
  'holdout --runs r.json --format csv',
  'holdout --runs r.json --fail-above 0.01 --format junit',
  'holdout --runs r.json --best --format value',
])('no name is a command to a CI runner: %s', (args) => {
  const { stdout, stderr } = run(args, { files: named });
  expect(stdout + stderr).toContain('error');
  expect(stdout + stderr).not.toMatch(/^\s*::|##(vso)?\[/m);
});

test('and JSON keeps each name as it was', () => {
  expect(json('occam l.json', { files: named }).hypotheses.map(({ name }) => name)).toEqual(COMMANDS);
});

const latex = (names) =>
  run(['occam', 'l.json', '--format', 'latex', '--title', 'R&D: δ ≤ 5%'], {
    files: { 'l.json': Object.fromEntries(names.map((name) => [name, [0]])) },
  }).stdout;
const letters = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => String.fromCharCode(first + i));

test('LaTeX says what a script needs', () => {
  expect(latex(['β=1', 'Ά'])).toMatch(/^% Needs \\usepackage\{booktabs\}\.\n\\begin\{table\}.*\$\\beta\$=1/s);
  expect(latex(['żółć'])).toContain('[T1]{fontenc}');
  for (const name of ['模型', 'модель']) expect(latex([name])).toContain('XeLaTeX');
});

test.skipIf(spawnSync('pdflatex', ['--version']).error)(
  'and pdfLaTeX compiles every letter for which it asks no more',
  async () => {
    const { latexLines } = await import('../../src/report/latex.ts');
    const tableOf = (names) => [...latexLines({ columns: ['a'], rows: names.map((name) => [name]) }, 4)].join('');
    const plain = letters(32, 0x2300).filter((letter) => !tableOf([letter]).includes('XeLaTeX'));
    expect(plain).toEqual(expect.arrayContaining([...letters(0x3b1, 0x3ce), ...'ΑΩΆéßłő']));
    const tables = [latex(['a_b', '[c]', '::d']), tableOf(plain.join('').match(/.{1,40}/gs))].join('');
    const cwd = folderWith({
      't.tex': `\\documentclass{article}\\usepackage{booktabs}\\usepackage[T1]{fontenc}\\begin{document}\n${tables}\\end{document}`,
    });
    const { status, stdout } = spawnSync('pdflatex', ['-interaction=nonstopmode', '-draftmode', 't.tex'], {
      cwd,
      encoding: 'utf8',
    });
    expect([stdout.match(/^!.*/gm), status]).toEqual([null, 0]);
  },
);
