/** A summary of a million hypotheses, against one of a tenth the size. */
import { atMost, inTemporaryFolder, pacbound, python, race, requireSame, run } from './measure.mjs';
import { seeded, writeTable } from './tables.mjs';

const EXAMPLES = 10_000;

/** Ten times the work, and a fifth more for tables that no longer fit the processor's cache. */
const LINEAR = 12;

function writeSummary(path, count) {
  const random = seeded(2);
  return writeTable(path, 'name,risk', count, (i) => `model${i},${(0.1 + 0.4 * random()).toFixed(6)}`);
}

export function summary() {
  return inTemporaryFolder((path) => {
    const files = [writeSummary(path('large.csv'), 1e6), writeSummary(path('small.csv'), 1e5)];
    return ['occam', 'pac-bayes'].map((command) => {
      const [large, small] = race(
        files.map((file) => pacbound(command, '--losses', file, '--n', EXAMPLES, '--format', 'value')),
      );
      const expected = Number(run(python('summary.py', command, files[0], EXAMPLES)).stdout);
      requireSame(`The certificate of ${command}`, Number(large.stdout), expected);
      return atMost(`${command}, 1e6 / 1e5 hypotheses`, large.seconds, small.seconds, LINEAR);
    });
  });
}
