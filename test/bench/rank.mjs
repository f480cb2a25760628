/** `rank` against NumPy and SciPy scripts: sign tests on 0-1 losses, and a paired bootstrap on graded ones. */
import {
  atMost,
  inTemporaryFolder,
  pacbound,
  python,
  race,
  requireSame,
  runWithMemory,
  withinMemory,
} from './measure.mjs';
import { seeded, writeTable } from './tables.mjs';

/** Models whose risks are spread evenly, and which share each example's difficulty. */
function writeLosses(path, models, examples, lossOf) {
  const random = seeded(7);
  const levels = Array.from({ length: models }, (_, model) => model / (models - 1));
  const header = levels.map((_, model) => `model${model}`).join(',');
  return writeTable(path, header, examples, () => {
    const difficulty = random();
    return levels.map((level) => lossOf(level, difficulty, random)).join(',');
  });
}

const zeroOne = (level, difficulty, random) => Number((random() < 0.6 ? difficulty : random()) < 0.15 + 0.4 * level);
const graded = (level, difficulty, random) => (0.45 * difficulty + 0.45 * random() + 0.05 * level).toFixed(6);

const ranking = (file) => pacbound('rank', file, '--lower-is-better', '--format', 'csv');

/** The last column of the table counts the models that each one beats. */
function winsIn(csv) {
  const rows = csv.trim().split('\n').slice(1);
  return rows.reduce((sum, row) => sum + Number(row.split(',').at(-1)), 0);
}

function against(name, file, method, tolerance, most) {
  const [ours, peer] = race([ranking(file), python('rank.py', method, file)], 5);
  requireSame('The number of pairs that were told apart', winsIn(ours.stdout), Number(peer.stdout), tolerance);
  return atMost(name, ours.seconds, peer.seconds, most);
}

export function rank() {
  return inTemporaryFolder((path) => [
    against('rank 100 × 14,042 / sign tests', writeLosses(path('a.csv'), 100, 14_042, zeroOne), 'sign', 0, 0.4),
    // The bootstrap is only approximately valid, so the two need not decide quite the same pairs.
    against('rank 30 × 5,000 graded / bootstrap', writeLosses(path('b.csv'), 30, 5000, graded), 'bootstrap', 0.1, 0.5),
    // A byte for each pair and example would be 1,750 MB.
    withinMemory(
      'rank 500 × 14,042',
      runWithMemory(ranking(writeLosses(path('c.csv'), 500, 14_042, zeroOne))).megabytes,
      200,
    ),
  ]);
}
