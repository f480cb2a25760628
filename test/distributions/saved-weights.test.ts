import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { catoni, check, compare, occam, pacBayes } from '../../src/files.ts';
import { Random } from '../../src/numeric/random.ts';
import { folderWith, ROOT, run } from '../support/run.ts';

const NAMES = ['svm', 'knn', 'tree', 'mlp'];
const csv = (header, rows) => `${[header, ...rows].filter(Boolean).join('\n')}\n`;

function sample(seed) {
  const random = new Random(seed);
  return Array.from({ length: 300 }, () => NAMES.map((_, h) => Number(random.uniform() < 0.1 + 0.1 * h)));
}

const [ROWS, FRESH] = [sample(1), sample(2)];
const column = (h) => ROWS.map((row) => row[h]);
const mapped = (change) => ROWS.map(change);

const cwd = folderWith({
  'losses.csv': csv(NAMES, ROWS),
  'fresh.csv': csv(NAMES, FRESH),
  'third.csv': csv(NAMES, sample(3)),
  'reversed.csv': csv(NAMES.toReversed(), mapped((row) => row.toReversed()).reverse()),
  'first.csv': csv(NAMES, ROWS.slice(0, 100)),
  'rest.csv': csv(NAMES, ROWS.slice(100)),
  'two.csv': csv(
    NAMES.slice(0, 2),
    mapped((row) => row.slice(0, 2)),
  ),
  'others.csv': csv(
    NAMES.slice(2),
    mapped((row) => row.slice(2)),
  ),
  'more.csv': csv(
    [...NAMES, 'new'],
    mapped((row, i) => [...row, FRESH[i][0]]),
  ),
  'retrained.csv': csv(
    NAMES,
    mapped((row, i) => row.with(0, FRESH[i][3])),
  ),
  'scores.csv': csv(
    NAMES,
    mapped((row) => row.map((loss) => 1 - loss)),
  ),
  'predictions.csv': csv(
    ['label', ...NAMES],
    mapped((row) => ['cat', ...row.map((loss) => (loss ? 'dog' : 'cat'))]),
  ),
  'summary.csv': csv(
    ['name', 'n', 'errors'],
    NAMES.map((name, h) => [name, 300, column(h).filter(Boolean).length]),
  ),
  'split.csv': csv(
    ['split', ...NAMES],
    mapped((row, i) => [i < 150 ? 'val' : 'test', ...row]),
  ),
  'bare.json': ROWS,
  'bare-reversed.json': mapped((row) => row.toReversed()),
  'old.json': { schemaVersion: 1, kind: 'posterior', masses: Object.fromEntries(NAMES.map((name) => [name, 0.25])) },
});
const at = (name) => join(cwd, name);

/** Runs a command, with files by their full paths, and gives the path of the weights that it saved. */
function saved(name, command) {
  const args = `${command} --save-posterior ${name}`
    .split(' ')
    .map((word) => (/\.(csv|json)$/.test(word) ? at(word) : word));
  const { status, stderr } = run(args, { cwd });
  expect(status, stderr).toBe(0);
  return at(name);
}

const weights = saved('w.json', 'pac-bayes losses.csv --vote --bound vote-tandem');
const asPrior = (prior, losses, options) => pacBayes({ losses: losses.map(at), prior, ...options });
const asVote = (posterior, losses, options) =>
  pacBayes({ losses: losses.map(at), posterior, vote: true, bound: 'vote-holdout', ...options });
const guessesOf = async (result) => (await result).guesses.filter(({ id }) => id === 'fixed-weights');
const SAME = /chosen on these same losses/;

describe('weights are refused on the losses that they were chosen on', () => {
  test.each([
    [['losses.csv'], {}],
    [['reversed.csv'], {}],
    [['rest.csv', 'first.csv'], { shards: true }],
    [['others.csv', 'two.csv'], {}],
    [['two.csv'], {}],
    [['more.csv'], {}],
    [['scores.csv'], { correct: true }],
    [['predictions.csv'], { label: 'label' }],
  ])('read from %j', async (losses, options) => {
    await expect(asPrior(weights, losses, options)).rejects.toThrow(SAME);
    await expect(asVote(weights, losses, options)).rejects.toThrow(SAME);
  });

  test.each(Object.entries({ occam, catoni, compare }))(
    'as the prior of %s, from a summary too',
    async (_, command) => {
      for (const name of ['losses.csv', 'summary.csv'])
        await expect(command({ losses: at(name), prior: weights })).rejects.toThrow(SAME);
    },
  );

  test('in a claim that follows another on the same files', async () => {
    const claim = { losses: 'predictions.csv', label: 'label', posterior: 'w.json', reported: 0.9 };
    const claims = ['vote-tandem', 'vote-holdout'].map((bound) => ({ ...claim, bound }));
    writeFileSync(at('claims.json'), JSON.stringify(claims));
    await expect(check(at('claims.json'))).rejects.toThrow(SAME);
  });

  test('where columns without names are reordered', async () => {
    await expect(asPrior(saved('bare-w.json', 'catoni bare.json'), ['bare-reversed.json'])).rejects.toThrow(SAME);
  });

  test('after they were saved again elsewhere, or were the prior of other weights', async () => {
    const copied = saved('copied.json', 'pac-bayes fresh.csv --posterior w.json');
    const refined = saved('refined.json', 'pac-bayes fresh.csv --prior w.json');
    for (const later of [copied, refined]) await expect(asVote(later, ['losses.csv'])).rejects.toThrow(SAME);
    await expect(asVote(refined, ['fresh.csv'])).rejects.toThrow(SAME);
    expect(await guessesOf(asVote(copied, ['fresh.csv']))).toEqual([]);
    expect(await guessesOf(asVote(refined, ['third.csv']))).toEqual([]);
  });
});

describe('weights are accepted', () => {
  test('on new losses, under an assumption', async () => {
    expect(await guessesOf(asPrior(weights, ['fresh.csv']))).toEqual([]);
    const result = await asVote(weights, ['fresh.csv']);
    expect(await guessesOf(result)).toEqual([]);
    expect(result.assumptions.map(({ id }) => id)).toContain('fixed-weights');
  });

  test('as the posterior of a bound that pays for them, with no offer of one that does not', async () => {
    const result = await asVote(weights, ['losses.csv'], { bound: 'vote-tandem' });
    expect(await guessesOf(result)).toEqual([]);
    expect(JSON.stringify(result.notes)).not.toContain('vote-holdout');
  });

  test('where they were not chosen at all', async () => {
    const equal = saved('equal.json', 'pac-bayes losses.csv --posterior prior');
    expect(await guessesOf(asVote(equal, ['losses.csv']))).toEqual([]);
  });

  test('on another part of the same file', async () => {
    const fromPart = saved('val.json', 'pac-bayes split.csv --where split=val');
    expect(await guessesOf(asVote(fromPart, ['split.csv'], { where: 'split=test' }))).toEqual([]);
    expect(await guessesOf(asVote(fromPart, ['split.csv']))).toHaveLength(1);
  });
});

describe('it is a guess that weights were fixed', () => {
  test('where their file has no fingerprint', async () => {
    for (const use of [asPrior, asVote]) {
      expect(await guessesOf(use(at('old.json'), ['fresh.csv']))).toHaveLength(1);
      await expect(use(at('old.json'), ['fresh.csv'], { noGuess: true, lowerIsBetter: true })).rejects.toThrow(
        /savePosterior/,
      );
    }
    expect(await guessesOf(asVote(at('old.json'), ['fresh.csv'], { bound: 'vote-tandem' }))).toEqual([]);
  });

  test('where they come from a whole result', async () => {
    writeFileSync(at('result.json'), JSON.stringify(await pacBayes({ losses: at('losses.csv') })));
    expect(await guessesOf(asVote(at('result.json'), ['losses.csv']))).toHaveLength(1);
  });

  test('where one member was replaced, and where the file is one of several', async () => {
    expect(await guessesOf(asPrior(weights, ['retrained.csv']))).toHaveLength(1);
    expect(await guessesOf(asPrior(weights, ['losses.csv', 'fresh.csv'], { shards: true }))).toHaveLength(1);
  });
});

test('a damaged fingerprint is refused', async () => {
  const edited = JSON.parse(readFileSync(weights, 'utf8'));
  edited.fingerprints[0].risk.pop();
  writeFileSync(at('edited.json'), JSON.stringify(edited));
  await expect(asPrior(at('edited.json'), ['fresh.csv'])).rejects.toThrow(/damaged/);
});

test('a fingerprint that a release saved still knows its losses', async () => {
  const prior = join(ROOT, 'test/saved/posterior-fingerprints-1.json');
  const losses = join(ROOT, 'fixtures/digits-tree-predictions.csv');
  await expect(occam({ losses, label: 'label', prior })).rejects.toThrow(SAME);
});
