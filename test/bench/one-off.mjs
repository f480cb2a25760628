/** One bound, against a Node that does nothing. */
import { fileURLToPath } from 'node:url';
import { atMost, pacbound, python, race, requireSame, run } from './measure.mjs';

export function oneOff() {
  const plain = pacbound('pac-bayes', '--n', 1000, '--risk', 0.1, '--kl', 5);
  const arithmetic = pacbound('pac-bayes', '--n', '10^3', '--risk', '1/10', '--kl', 'ln(exp(5))');
  const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));
  const files = [
    { name: '3 models', most: 2.6, command: pacbound('occam', fixture('models.csv')) },
    { name: '1,000 ids and losses', most: 2.6, command: pacbound('holdout', fixture('test-losses.csv')) },
    { name: '900 × 40 losses', most: 3.3, command: pacbound('occam', fixture('digits-tree-losses.csv')) },
  ];
  const peer = Number(run(python('kl_bound.py', 1000, 0.1, 5)).stdout);
  for (const command of [plain, arithmetic])
    requireSame('The kl bound', Number(run([...command, '--format', 'value']).stdout), peer);
  const commands = [[process.execPath, '-e', '0'], plain, arithmetic, ...files.map(({ command }) => command)];
  const [bare, ...ours] = race(commands, 41);
  return [
    atMost('one bound / node -e 0', ours[0].seconds, bare.seconds, 2.1),
    atMost('… with arithmetic', ours[1].seconds, bare.seconds, 3.5),
    ...files.map(({ name, most }, i) => atMost(`… with a file of ${name}`, ours[2 + i].seconds, bare.seconds, most)),
  ];
}
