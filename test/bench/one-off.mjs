/** One bound from flags, against a Node that does nothing. */
import { atMost, pacbound, python, race, requireSame, run } from './measure.mjs';

export function oneOff() {
  const command = pacbound('pac-bayes', '--n', 1000, '--risk', 0.1, '--kl', 5);
  const value = Number(run([...command, '--format', 'value']).stdout);
  requireSame('The kl bound', value, Number(run(python('kl_bound.py', 1000, 0.1, 5)).stdout));
  const [ours, bare] = race([command, [process.execPath, '-e', '0']], 41);
  return [atMost('one bound / node -e 0', ours.seconds, bare.seconds, 2.2)];
}
