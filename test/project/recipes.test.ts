import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, json, ROOT } from '../support/run.ts';

const { PYTHON } = process.env;

function blocksOf(page, language) {
  const text = readFileSync(join(ROOT, 'docs', `${page}.md`), 'utf8');
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms'))].map(([, block]) => block);
}

/** The arguments of each command in the page's `sh` blocks. */
function commandsOf(page) {
  const lines = blocksOf(page, 'sh').flatMap((block) => block.replaceAll('\\\n', '').trim().split('\n'));
  return lines.map((line) => line.split(/\s+/).slice(1));
}

/** Training differs a little between machines, so the certificates of the first commands are held to ranges. */
test.skipIf(!PYTHON).each([
  [
    'networks',
    [
      [0.03, 0.15],
      [0.05, 0.12],
      [0.02, 0.08],
    ],
  ],
  ['ensembles', [[0.35, 0.55]]],
])(
  'the recipe in %s.md runs as written (set PYTHON, with torch and scikit-learn)',
  { timeout: 300_000 },
  (page, ranges) => {
    const cwd = folderWith({ 'recipe.py': blocksOf(page, 'python')[0] });
    const { status, stderr } = spawnSync(PYTHON, ['recipe.py'], { cwd, encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    const commands = commandsOf(page);
    for (const [i, [low, high]] of ranges.entries()) {
      const { certificate, guesses } = json(commands[i], { cwd });
      expect(certificate.value).toBeGreaterThan(low);
      expect(certificate.value).toBeLessThan(high);
      expect(guesses).toEqual([]);
    }
  },
);
