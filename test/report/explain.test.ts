import { expect, test } from 'vitest';
import { CATALOGUE } from '../../src/bounds/catalogue.ts';
import { flagsOf } from '../../src/cli/help.ts';
import { COMMANDS } from '../../src/commands/list.ts';
import { FIELDS } from '../../src/problem/fields.ts';
import { flagOf } from '../../src/problem/vocabulary.ts';
import { ARTICLES } from '../../src/report/explain/articles.ts';
import { EXCEPTIONS } from '../../src/report/explain/usage.ts';
import { ROOT, run } from '../support/run.ts';

const article = (id) => ARTICLES.find((entry) => entry.id === id);
const flagsIn = (text) => text.match(/--[a-z-]+/g) ?? [];

test('each basic topic is a real paragraph, with a command to try', () => {
  const basics =
    'risk generalization-gap delta hoeffding union prior posterior kl-divergence gibbs data-dependent-prior vacuous guesses';
  for (const id of basics.split(' ')) {
    expect(article(id).example, id).toMatch(/^pacbound /);
    expect(article(id).paragraphs.join(' ').length, id).toBeGreaterThan(300);
  }
});

test.each(ARTICLES.flatMap(({ example }) => example ?? []))('%s runs, and fits on one line', (example) => {
  expect(run(example.split(' ').slice(1), { cwd: ROOT })).toMatchObject({ status: 0, stderr: '' });
  expect(`Try: ${example}`.length).toBeLessThanOrEqual(80);
});

test('no two articles share a name, and every flag that one mentions exists', () => {
  expect(new Set(ARTICLES.map(({ id }) => id)).size).toBe(ARTICLES.length);
  const known = Object.keys(FIELDS).map(flagOf);
  expect(flagsIn(JSON.stringify(ARTICLES)).filter((flag) => !known.includes(flag))).toEqual([]);
});

test.each(CATALOGUE.map(({ id }) => id))('the command given for %s takes the flags given with it', (id) => {
  const line = article(id).facts.Command;
  const command = COMMANDS.find(({ name }) => name === line.split(' ')[1]);
  expect(flagsOf(command).map(({ name }) => flagOf(name))).toEqual(expect.arrayContaining(flagsIn(line)));
});

test('every exception to the usual use is that of a bound', () => {
  expect(CATALOGUE.map(({ id }) => id)).toEqual(expect.arrayContaining(Object.keys(EXCEPTIONS)));
});

test.each([
  ['vote-holdout', /their weights/, /may depend on the data/],
  ['one-draw', /drawn once/, /hypothesis/],
  ['macro', /the size of each slice/, /may depend on the data/],
  ['occam-anytime', /n may depend on the data/, / n,/],
  ['pick-to-learn', /the rule that picks/, /prior/],
])('what %s needs fixed is its own', (id, says, doesNotSay) => {
  const fixed = article(id).facts['Fixed before the data'];
  expect(fixed).toMatch(says);
  expect(fixed).not.toMatch(doesNotSay);
});
