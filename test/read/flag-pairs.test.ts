/** Reading flags two at a time, against the same losses worked out beforehand and saved plainly. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { holdout, pacBayes } from '../../src/files.ts';
import { folderWith, json, refusal } from '../support/run.ts';

const MODELS = [0, 1];
const TASKS = Array.from({ length: 40 }, (_, task) => ({
  task: `t${task}`,
  losses: MODELS.map((model) => Number((task * (model + 2)) % 7 < 2)),
}));

/**
 * Each flag makes the rows need it. `rows` changes what they hold, and `cell` how a loss is written; they apply in this
 * order. A loss is a number, or null where it is missing.
 */
const FLAGS = {
  missing: {
    flags: { missing: 'worst' },
    rows: (rows) => rows.map((row, i) => (i % 9 ? row : { ...row, losses: [null, row.losses[1]] })),
  },
  repeats: {
    flags: { repeats: 'worst' },
    rows: (rows) => [...rows, ...rows.slice(0, 20).map((row, i) => ({ ...row, losses: [Number(i % 4 === 1), 0] }))],
  },
  where: {
    flags: { where: 'split!=train' },
    rows: (rows) => rows.flatMap((row, i) => (i % 3 ? row : [{ ...row, split: 'train', losses: [0, 0] }, row])),
  },
  id: { flags: { id: 'case' } },
  clip: { flags: { clip: true }, cell: (loss) => 3 * loss },
  correct: { flags: { correct: true }, cell: (loss) => 1 - loss },
  values: { flags: { values: 'is0=0,is1=1,is3=3,is-2=-2' }, cell: (value) => `is${value}` },
  shards: { flags: { shards: true } },
};

const PAIRS = Object.keys(FLAGS).flatMap((one, i, all) => all.slice(i + 1).map((other) => [one, other]));

function casesOf(names, models) {
  const steps = names.map((name) => FLAGS[name]);
  const rows = steps.reduce((sofar, { rows: change }) => change?.(sofar) ?? sofar, TASKS);
  const written = (loss) => (loss === null ? '' : steps.reduce((value, { cell }) => cell?.(value) ?? value, loss));
  const header = ['split', names.includes('id') ? 'case' : 'id', ...models.map((model) => `m${model}`)];
  const text = (some) =>
    `${[header, ...some.map(({ split = 'test', task, losses }) => [split, task, ...models.map((model) => written(losses[model]))])].join('\n')}\n`;
  const plain = (unknown) => {
    const worst = (task, model) =>
      Math.max(...rows.filter((row) => row.task === task && !row.split).map(({ losses }) => losses[model] ?? unknown));
    return `${[header.slice(2), ...TASKS.map(({ task }) => models.map((model) => worst(task, model)))].join('\n')}\n`;
  };
  const parts = names.includes('shards') ? [rows.slice(0, 25), rows.slice(25)] : [rows];
  const folder = folderWith({ ...parts.map(text), most: plain(1), least: plain(0) });
  return {
    given: Object.assign({ losses: parts.map((_, i) => join(folder, `${i}`)) }, ...steps.map(({ flags }) => flags)),
    most: { losses: join(folder, 'most') },
    least: { losses: join(folder, 'least') },
  };
}

describe.each(PAIRS)('%s with %s', (...names) => {
  test('two-sided', async () => {
    const { given, most, least } = casesOf(names, [0]);
    const [ours, upper, lower] = await Promise.all(
      [given, most, least].map((one) => holdout({ ...one, twoSided: true })),
    );
    expect(ours.certificate).toMatchObject({ value: upper.certificate.value, lower: lower.certificate.lower });
  });

  test('a vote', async () => {
    const { given, most } = casesOf(names, MODELS);
    const [ours, plain] = await Promise.all(
      [given, most].map((one) => pacBayes({ ...one, vote: true, bound: 'vote-tandem' })),
    );
    const { lowerEnd, ...inputs } = ours.inputs;
    expect(inputs).toEqual(plain.inputs);
    expect(lowerEnd !== undefined).toBe(names.includes('missing'));
  });
});

describe('beside a table of runs', () => {
  const files = {
    'r.csv': 'union\n1\n10\n',
    'l.csv': 'id,split,ok\na,t,1\na,t,\nb,t,1\nc,u,0\n',
    'p.csv': 'loss\n1\n0\n',
  };

  test('the flags are for the losses', () => {
    const values = (args) =>
      json(`holdout --runs r.csv ${args}`, { files }).runs.map(({ certificate }) => certificate.value);
    expect(values('--losses l.csv --correct --repeats worst --missing worst --where split=t')).toEqual(
      values('--losses p.csv'),
    );
  });

  test.each(['--where union=1', '--repeats best', '--missing worst'])('%s is not for the runs', (flags) => {
    expect(refusal(`holdout --runs r.csv --n 100 --errors 5 ${flags}`, { files })).toContain(flags.split(' ')[0]);
  });
});

test('a claim reads as the command does, and finds its labels beside it', () => {
  const claim = {
    name: 'x',
    bound: 'occam-kl',
    losses: 'p.csv',
    label: 'y.json',
    'loss-function': 'absolute',
    clip: true,
    repeats: 'mean',
    id: 'who',
    reported: 1,
  };
  const files = {
    'in/c.json': [claim],
    'in/p.csv': 'who,m\na,1\na,9\nb,2.5\n',
    'in/y.json': [1, 2, 2],
    'l.csv': 'm\n0.5\n0.5\n',
  };
  const { recomputed } = json('check in/c.json', { files }).claims[0];
  expect(recomputed).toBe(json('holdout l.csv', { files }).certificate.value);
});
