/** Whatever the format and wherever the result goes, a guess reaches the user, with --quiet too. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, json, LAUNCHER, run } from '../support/run.ts';

const files = {
  'l.csv': `gpt4\n${'0\n0\n0\n1\n'.repeat(50)}`,
  'known.csv': `loss\n${'0\n'.repeat(50)}`,
  'costs.csv': 'n,errors,subsample\n900,9,100\n900,8,100\n',
  'paths.csv': 'path\nknown.csv\nl.csv\n',
};

const count = (text, part) => text.replace(/\s+/g, ' ').split(part).length - 1;

describe.each([
  ['one result', 'holdout l.csv', 'direction'],
  ['a sweep', 'holdout l.csv --sweep delta=0.1,0.2', 'direction'],
  ["a later run's file", 'holdout --runs paths.csv --column losses=path', 'direction'],
  ['a table of runs', 'occam --runs costs.csv --bits 8', 'unused-cost'],
  ['the best run', 'occam --runs costs.csv --bits 8 --best', 'unused-cost'],
])('the guess of %s', (_, command, id) => {
  const args = `${command} --fail-above 0.9 --quiet`;
  const remedyOf = () =>
    json(args, { files })
      .guesses.find((guess) => guess.id === id)
      .remedy.slice(0, 25);

  test('is said once, under the answer or on stderr', () => {
    const remedy = remedyOf();
    const table = run(args, { files });
    expect([table.status, count(table.stdout, remedy), table.stderr]).toEqual([0, 1, '']);
    for (const format of ['json', 'value', 'csv', 'latex', 'junit'])
      expect(count(run(`${args} --format ${format}`, { files }).stderr, remedy), format).toBe(1);
    const markdown = run(`${args} --format markdown`, { files });
    expect((markdown.stdout + markdown.stderr).match(/guess:/gi)).toHaveLength(1);
  });

  test('is a warning in CI', () => {
    expect(run(`${args} --format github`, { files }).stdout).toContain(
      `::warning title=pacbound made a guess (${id})::`,
    );
    expect(run(`${args} --format junit`, { files }).stdout).toMatch(/failures="0".*<system-err>warning: /s);
  });

  test('is on stderr too where the result goes to a file', () => {
    const { stderr, cwd } = run(`${args} -o out.txt`, { files });
    expect([stderr, readFileSync(join(cwd, 'out.txt'), 'utf8')].map((text) => count(text, remedyOf()))).toEqual([1, 1]);
  });
});

test.each([['> /dev/null'], ['> out.txt'], ['2>&1 | cat'], ['--plot - | cat > /dev/null']])(
  'a gate that is run with %s shows its guess once',
  (redirection) => {
    const line = `"${process.execPath}" "${LAUNCHER}" holdout l.csv --fail-above 0.9 --quiet ${redirection}`;
    const { stdout, stderr } = spawnSync('sh', ['-c', line], { cwd: folderWith(files), encoding: 'utf8' });
    expect((stdout + stderr).match(/^guess:/gim)).toHaveLength(1);
  },
);

test('the answer and the verdict both end with the condition of a guessed direction', () => {
  for (const more of ['', ' --sweep delta=0.1,0.2']) {
    const args = `holdout l.csv --fail-above 0.9 --quiet${more}`;
    expect(count(run(args, { files }).stdout, 'if lower is better')).toBe(2);
    expect(run(`${args} --lower-is-better`, { files }).stdout).not.toMatch(/if\slower|guess/i);
  }
});
