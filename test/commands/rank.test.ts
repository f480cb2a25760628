/** `rank` as a user meets it: the files that it reads, what it says, and what it refuses. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rank } from '../../src/files.ts';
import { rank as rankValues } from '../../src/index.ts';
import { binomialUp, csv, ids, klDown, klUp } from '../support/plain-bounds.ts';
import { folderWith, refusal, run } from '../support/run.ts';
import { times } from '../support/sampling.ts';

const N = 200;
const LOSSES = {
  oak: times(N, (i) => Number(i % 2 === 0)),
  ash: times(N, (i) => Number(i % 10 === 0)),
  elm: times(N, (i) => Number(i % 10 === 1)),
};
const NAMES = Object.keys(LOSSES);
const matrix = (cell) =>
  csv(
    ['id', ...NAMES],
    times(N, (i) => [`q${i}`, ...NAMES.map((name) => cell(LOSSES[name][i], i, name))]),
  );
const SCORES = { 'r.csv': matrix((loss) => 1 - loss) };

function rankFiles(files, options = {}) {
  const folder = folderWith(files);
  return rank({ losses: Object.keys(files).map((name) => join(folder, name)), ...options });
}

const oneLine = (text) => text.replace(/\s+/g, ' ');

test('a matrix, a long table and a shuffled file for each model give the ranking of the arrays', async () => {
  const { models } = rankValues({ losses: LOSSES });
  expect(models.map(({ name, bestRank, worstRank }) => [name, bestRank, worstRank])).toEqual([
    ['ash', 1, 2],
    ['elm', 1, 2],
    ['oak', 3, 3],
  ]);
  const long = NAMES.flatMap((name) => LOSSES[name].map((loss, i) => [`q${i}`, name, loss])).reverse();
  const shuffled = (name, k) => times(N, (i) => (i * [7, 9, 11][k]) % N).map((i) => [`q${i}`, LOSSES[name][i]]);
  const each = Object.fromEntries(NAMES.map((name, k) => [`${name}.csv`, csv('id,loss', shuffled(name, k))]));
  const rankings = [
    await rankFiles(SCORES, { higherIsBetter: true }),
    await rankFiles({ 'long.csv': csv('example,hypothesis,loss', long) }),
    await rankFiles(each),
  ];
  for (const ranking of rankings) expect(ranking.models).toEqual(models);
});

test('a table of ids, models and scores is long, whichever way it is sorted', async () => {
  const { models } = rankValues({ losses: LOSSES });
  const byModel = NAMES.flatMap((name) => LOSSES[name].map((loss, i) => [`q${i}`, name, 1 - loss, 20 + i]));
  for (const rows of [byModel, byModel.toSorted()]) {
    const files = { 'results.csv': csv('question_id,model,correct,tokens', rows) };
    expect((await rankFiles(files, { higherIsBetter: true })).models).toEqual(models);
    await expect(rankFiles(files)).rejects.toThrow('seem to be scores');
  }
});

test('a column called model does not make a matrix long', async () => {
  const rows = times(N, (i) => [`q${i}`, 'judge', LOSSES.ash[i], LOSSES.oak[i]]);
  const { models } = await rankFiles({ 'r.csv': csv('id,model,ash_loss,oak_loss', rows) });
  expect(models.map(({ name, risk }) => [name, risk])).toEqual([
    ['ash_loss', 0.1],
    ['oak_loss', 0.5],
  ]);
});

test('a summary is ranked by intervals alone', async () => {
  const counted = await rankFiles({ 's.csv': 'model,errors,n\na,60,500\nb,75,500\nc,195,400\n' });
  expect(counted.models.map(({ beats }) => beats)).toEqual([['c'], ['c'], []]);
  expect(counted.models[2].upper).toBeCloseTo(binomialUp(195, 400, 0.05 / 6), 10);
  expect(ids([...counted.notes, ...counted.assumptions])).toEqual(
    expect.arrayContaining(['no-pairs', 'same-distribution']),
  );
  const [first] = (await rankFiles({ 's.csv': 'model,risk\na,0.1\nb,0.2\n' }, { n: 300 })).models;
  const budget = Math.log(4 / 0.05) / 300;
  expect([first.lower, first.upper]).toEqual([
    expect.closeTo(klDown(0.1, budget), 10),
    expect.closeTo(klUp(0.1, budget), 10),
  ]);
});

test.each([1, 0.5])('a missing loss among losses of %d neither wins nor loses a pair for its model', async (size) => {
  // Filled in at its worst for both tests, oak would be beaten. Left out, it would be beaten as well.
  const files = { 'losses.csv': matrix((loss, i, name) => (name === 'oak' && i >= 20 && loss ? '' : size * loss)) };
  const { models } = await rankFiles(files, { missing: 'worst' });
  expect(models.map(({ beats }) => beats)).toEqual([[], [], []]);
  const oak = models.find(({ name }) => name === 'oak');
  expect([oak.lower < 0.05 * size, oak.upper > 0.45]).toEqual([true, true]);
});

test('the first sentence names the models that may be the best, in the units that were read', () => {
  const said = (args, files) => oneLine(run(`rank r.csv --quiet ${args}`, { files }).stdout);
  expect(said('--correct', SCORES)).toMatch(
    /best of the 3 models, with the highest (accuracy|score), is "ash" or "elm"\./,
  );
  expect(said('--lower-is-better', SCORES)).toContain('with the lowest risk, is "oak".');
  expect(said('--lower-is-better --delta 1e-99', SCORES)).toContain('Any of the 3 models may be the best');
  expect(said('--lower-is-better --clip', SCORES)).toContain('clipped at 1');
});

test('ratings are shown as ratings, with both ends rounded outward', async () => {
  const files = { 'r.csv': matrix((loss, i) => 10 - 6 * loss - (i % 3)) };
  const [{ risk, lower, upper }] = (await rankFiles(files, { scoreRange: [1, 10] })).models;
  const { stdout } = run('rank r.csv --score-range 1..10 --format markdown --digits 3', { files });
  const [observed, least, most] = /\| 1 to 2 \| \w+ \| (.*) \| (.*) \| (.*) \| 1 \|/.exec(stdout).slice(1).map(Number);
  expect(observed).toBeCloseTo(10 - risk, 1);
  expect([least, most]).toEqual([Math.floor(100 * (10 - upper)) / 100, Math.ceil(100 * (10 - lower)) / 100]);
});

test('--top shortens the table and the plot, and pays for all models; names stay text', () => {
  const files = { 'r.csv': SCORES['r.csv'].replace('ash', '<a|sh>') };
  const { stdout, cwd } = run('rank r.csv --correct --top 2 --format markdown --plot r.svg', { files });
  const svg = readFileSync(join(cwd, 'r.svg'), 'utf8');
  expect(stdout).toMatch(/best of the 3 models.*a\\\|sh.*1 more model/s);
  expect(svg).toMatch(/The first 2 of 3 models.*&lt;a\|sh&gt;/s);
  expect(stdout + svg).not.toContain('oak');
});

test.each([
  ['r.csv', /--higher-is-better/],
  ['r.csv --correct --column ash', /two or more models/],
  ['r.csv --correct --n 9', /--n is 9/],
  ['a.csv b.csv', /q2|q3/],
  ['s.csv --clip', /--clip/],
])('refuses %s', (args, message) => {
  const files = {
    ...SCORES,
    'a.csv': 'id,loss\nq1,0\nq2,1\n',
    'b.csv': 'id,loss\nq1,0\nq3,1\n',
    's.csv': 'model,risk,n\na,0.1,99\nb,0.2,99\n',
  };
  expect(refusal(`rank ${args}`, { files })).toMatch(message);
});
