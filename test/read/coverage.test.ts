/**
 * False certificates, counted through the files. Each trial draws tasks of known risk, tries each several times, drops
 * some scores, shuffles the rows and saves them in a layout. Every count is paired with that of a wrong reading.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diff, holdout, pacBayes } from '../../src/files.ts';
import { THOROUGH, TIME_LIMIT } from '../support/cases.ts';
import { folderWith } from '../support/run.ts';
import { allowedFailures, seeded } from '../support/sampling.ts';
import { WRITERS } from '../support/writers.ts';
import { npz } from './losses.ts';

const delta = 0.1;
const TRIALS = 100 * THOROUGH;
const ALLOWED = allowedFailures(TRIALS, delta);
const folder = folderWith();

const shuffled = (rows, random) =>
  rows
    .map((row) => [random(), row])
    .sort(([a], [b]) => a - b)
    .map(([, row]) => row);

const lines = (rows) => rows.map((row) => `${row.map((cell) => (Number.isNaN(cell) ? '' : cell))}\n`).join('');
const texts = (rows) => rows.map(([task, score]) => [`task ${task}`, score]);

/** Each saves rows of [task, score]: the contents of its files, and the flags that they need. */
const LAYOUTS = {
  matrix: (rows) => [[lines([['task_id', 'passed'], ...texts(rows)])]],
  records: (rows) => [[WRITERS.jsonl(['task_id', 'passed'], texts(rows))]],
  long: (rows) => [[lines([['example', 'model', 'score'], ...rows.map(([task, score]) => [task, 'm', score])])]],
  transposed: (rows) => [
    [
      lines([
        ['model', ...texts(rows).map(([task]) => task)],
        ['m', ...rows.map(([, score]) => score)],
      ]),
    ],
    { transpose: true, header: 'yes' },
  ],
  arrays: (rows) => [[npz({ id: rows.map(([task]) => task), passed: rows.map(([, score]) => score) })]],
  shards: (rows) => [
    [0, 1].map((shard) => lines([['task_id', 'passed'], ...texts(rows).filter((_, i) => i % 2 === shard)])),
    { shards: true },
  ],
};

function saved(contents, prefix = '') {
  return contents.map((content, i) => {
    const path = join(folder, `${prefix}${i}`);
    writeFileSync(path, content);
    return path;
  });
}

/** How often each of the answers of a trial was true. */
async function count(seed, trial) {
  const [random, counts] = [seeded(seed), {}];
  for (let done = 0; done < TRIALS; done++)
    for (const [name, happened] of Object.entries(await trial(random))) counts[name] = (counts[name] ?? 0) + happened;
  return counts;
}

const TRIES = 8;
const HARD = { share: 0.3, fails: 0.95 };
const EASY = { share: 0.7, fails: 0.02 };
const riskBy = (ofTask) => HARD.share * ofTask(HARD.fails) + EASY.share * ofTask(EASY.fails);
const RISKS = { mean: riskBy((p) => p), best: riskBy((p) => p ** TRIES), worst: riskBy((p) => 1 - (1 - p) ** TRIES) };

/** A failed try loses its score more often than a good one, as when it crashes. */
function tries(random, tasks, lost = 0.1) {
  const rows = Array.from({ length: tasks }, (_, task) => {
    const { fails } = random() < HARD.share ? HARD : EASY;
    return Array.from({ length: TRIES }, () => {
      const failed = random() < fails;
      return [task + 10, random() < (failed ? lost : lost / 100) ? Number.NaN : Number(!failed)];
    });
  });
  return shuffled(rows.flat(), random);
}

describe('false certificates', TIME_LIMIT, () => {
  test.each(Object.keys(LAYOUTS))('%s, with repeats, scores and missing cells', async (layout) => {
    const counts = await count(10 + Object.keys(LAYOUTS).indexOf(layout), async (random) => {
      const [contents, flags] = LAYOUTS[layout](tries(random, 30, 0.02));
      const options = { losses: saved(contents), ...flags, correct: true, missing: 'worst', delta };
      const misses = async (repeats, more) =>
        (await holdout({ ...options, repeats, ...more })).certificate.value < (RISKS[repeats] ?? RISKS.mean);
      return {
        mean: await misses('mean', { bound: 'occam-gaffke' }),
        worst: await misses('worst'),
        rows: await misses('independent'),
      };
    });
    expect(counts.mean).toBeLessThanOrEqual(ALLOWED);
    expect(counts.worst).toBeLessThanOrEqual(ALLOWED);
    expect(counts.mean + counts.worst).toBeGreaterThan(0);
    expect(counts.rows).toBeGreaterThan(ALLOWED);
  });

  test('both ends, where many failures have no score', async () => {
    const counts = await count(2, async (random) => {
      const rows = tries(random, 60, 0.5);
      const outside = async (kept) => {
        const options = { correct: true, missing: 'worst', repeats: 'best', twoSided: true, delta };
        const { certificate } = await holdout({ losses: saved(LAYOUTS.matrix(kept)[0]), ...options });
        return certificate.value < RISKS.best || certificate.lower > RISKS.best;
      };
      return {
        counted: await outside(rows),
        passed: await outside(rows.map(([task, score]) => [task, Number.isNaN(score) ? 1 : score])),
      };
    });
    expect(counts.counted).toBeLessThanOrEqual(ALLOWED);
    expect(counts.passed).toBeGreaterThan(ALLOWED);
  });

  test('a summary', async () => {
    const { misses } = await count(3, async (random) => {
      const right = Array.from({ length: 200 }, () => random() > 0.3).filter(Boolean).length;
      const losses = saved([`lr,val_acc,n\n0.1,${right / 200},200\n`]);
      return { misses: (await holdout({ losses, delta })).certificate.value < 0.3 };
    });
    expect(misses).toBeLessThanOrEqual(ALLOWED);
    expect(misses).toBeGreaterThan(0);
  });

  test('a vote of shuffled files, whose members err together', async () => {
    const counts = await count(4, async (random) => {
      const rows = Array.from({ length: 600 }, (_, task) => [`t${task}`, Number(random() < 0.05)]);
      const members = Array.from({ length: 4 }, () => shuffled(rows, random));
      const misses = async (title) => {
        const losses = saved(members.map((member) => lines([[title, 'loss'], ...member])));
        const options = { losses, vote: true, bound: 'vote-tandem', posterior: 'prior', delta };
        // The bound is 4 times the chance that two members err together, and here they always do.
        return (await pacBayes(options)).certificate.value < 4 * 0.05;
      };
      return { joined: await misses('id'), byPosition: await misses('file') };
    });
    expect(counts.joined).toBeLessThanOrEqual(ALLOWED);
    expect(counts.byPosition).toBeGreaterThan(ALLOWED);
  });

  test('a difference of equal models, in two layouts', async () => {
    const counts = await count(5, async (random) => {
      const [old, fresh] = [tries(random, 40), tries(random, 40)];
      const isBetter = async (baseline) => {
        const losses = saved([LAYOUTS.arrays(baseline)[0][0], LAYOUTS.long(fresh)[0][0]]);
        return (await diff({ losses, correct: true, missing: 'worst', repeats: 'mean', delta })).certificate.value < 0;
      };
      const crashed = old.map(([task, score]) => [task, random() < 0.7 ? Number.NaN : score]);
      return {
        plain: await isBetter(old),
        crashed: await isBetter(crashed),
        failed: await isBetter(crashed.map(([task, score]) => [task, score || 0])),
      };
    });
    expect(counts.plain).toBeLessThanOrEqual(ALLOWED);
    expect(counts.crashed).toBeLessThanOrEqual(ALLOWED);
    expect(counts.failed).toBeGreaterThan(ALLOWED);
  });
});
