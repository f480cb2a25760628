/** `--key`: the part of a checkpoint that is to be read. */
import { faultAt, flag, words } from '../../problem/errors.js';
import { quote, someOf, suggest } from '../../problem/words.js';
import type { Tensor } from './tensor.js';

/** `models[0].net` is `models.0.net`. */
const dotted = (key: string) => key.replace(/\[(\d+)\]/g, '.$1').replace(/^\.|\.$/g, '');

export function isUnder(name: string, key: string): boolean {
  return `${name}.`.startsWith(`${dotted(key)}.`);
}

/** The tensors under a path, named from there. With `isKeyOptional`, a file that has none there is taken whole. */
export function underKey(tensors: Tensor[], file: string, key?: string, isKeyOptional = false): Tensor[] {
  if (key === undefined) return tensors;
  const found = tensors.filter(({ name }) => isUnder(name, key));
  if (found.length > 0) return found.map((tensor) => ({ ...tensor, name: tensor.name.slice(dotted(key).length + 1) }));
  if (isKeyOptional) return tensors;
  const depth = dotted(key).split('.').length;
  const keys = [...new Set(tensors.map(({ name }) => name.split('.', depth).join('.')))].filter(Boolean);
  const remedy = keys.length > 0 ? `It has ${someOf(keys, 8)}.${suggest(key, keys)}` : words`Leave ${flag('key')} out.`;
  throw faultAt({ file }, 'mismatch', words`it has no tensors under ${flag('key')} ${quote(key)}.`, remedy);
}
