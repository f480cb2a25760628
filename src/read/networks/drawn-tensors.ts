/** Matches the tensors of a drawn network with the parameters of its posterior, and refuses what is no draw of it. */
import { type DrawSums, implausibleDistance } from '../../distributions/gaussian-draw.js';
import { sameValues, type Tensor } from '../../formats/tensors/tensor.js';
import { formatRounded } from '../../numeric/decimal.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { quote, suggest } from '../../problem/words.js';
import type { Checkpoint } from './checkpoint.js';
import { originalName, unwrapped } from './naming.js';
import type { Pair } from './pairing.js';
import { isFloat } from './parameters.js';

/** Where the weights were written as text, `lastDigits` has the unit of each one's last digit. */
export type DrawnTensor = Tensor & { lastDigits?: number[] };

const DRAW_AGAIN = 'Draw every weight once, as μ + σ·ε with ε standard normal, and save the result.';

/** The names under which a draw of this parameter may be saved: its own, its mean's, and those of its copies. */
function namesForDraw({ copies }: Pair): string[] {
  const names = copies.flatMap(({ name, mean }) => [name, originalName(name), mean?.name ?? name]);
  return names.map(unwrapped);
}

/** A draw saved under several names must be one draw. */
async function checkSameDraw([first, ...others]: Tensor[]): Promise<void> {
  for (const other of others) {
    if (await sameValues(first, other)) continue;
    const fault = `it differs from ${quote(first.name)}, and the posterior has one parameter for both.`;
    const remedy = words`Use one draw for both, or leave out the one that is not used with ${flag('ignoreTensors')}.`;
    throw faultAt(other.place, 'mismatch', fault, remedy);
  }
}

/** A tensor that was not drawn is covered by the bound only if it is as the posterior has it. */
async function checkUndrawn(tensors: Tensor[], posterior: Checkpoint): Promise<void> {
  const twins = new Map(posterior.tensors.map((tensor) => [unwrapped(tensor.name), tensor]));
  for (const tensor of tensors) {
    const twin = twins.get(unwrapped(tensor.name));
    if (twin && (await sameValues(tensor, twin))) continue;
    const fault = twin
      ? `it differs from that in ${posterior.file}, which has no spread for it.`
      : `${posterior.file} has no such parameter, so this is no draw from it.`;
    const remedy = words`Check that both files are of one network. If the predictor does not use it, pass ${flag('ignoreTensors')}.`;
    throw faultAt(tensor.place, 'mismatch', fault, remedy);
  }
}

/** The drawn tensor of each pair. One that is `ignored` serves only where no other does. */
export async function matchDrawn(
  drawn: Checkpoint,
  pairs: Pair[],
  posterior: Checkpoint,
  ignored: Set<Tensor>,
): Promise<DrawnTensor[]> {
  const byName = new Map<string, Tensor[]>();
  for (const tensor of drawn.tensors) {
    const name = unwrapped(tensor.name);
    byName.set(name, [...(byName.get(name) ?? []), tensor]);
  }
  // Where the posterior is one vector with no name, so is the draw, whatever it is called.
  if (pairs.length === 1 && pairs[0].posterior.name === '' && drawn.tensors.length === 1) byName.set('', drawn.tensors);
  const isUsed = (tensor: Tensor) => !ignored.has(tensor);
  const undrawn = new Set(drawn.tensors.filter(isUsed));
  const matched: Tensor[] = [];
  for (const pair of pairs) {
    const named = [...new Set(namesForDraw(pair))].flatMap((name) => byName.get(name) ?? []);
    // A glob for a library's stale copies in the posterior, such as `*.weight`, also matches a plain network's weights.
    const found = named.some(isUsed) ? named.filter(isUsed) : named;
    if (found.length === 0) {
      const { name } = pair.posterior;
      const fault = `it lacks ${name ? quote(name) : 'the one array of weights'}, which ${posterior.file} has.${suggest(name, [...byName.keys()])}`;
      throw faultAt(
        { file: drawn.file },
        'mismatch',
        fault,
        'Save every drawn tensor, under the name of its parameter.',
      );
    }
    const [tensor] = found;
    if (!isFloat(tensor)) {
      const remedy =
        'Save the weights as they were drawn. A network that was quantized afterwards is another predictor.';
      throw faultAt(tensor.place, 'format', 'it holds whole numbers, which no Gaussian draws.', remedy);
    }
    await checkSameDraw(found);
    for (const one of found) undrawn.delete(one);
    matched.push(tensor);
  }
  await checkUndrawn([...undrawn], posterior);
  return matched;
}

/** The bound is false for the posterior's mean, and for a draw with other noise than the posterior's. */
export function checkIsDraw(file: string, tensors: Tensor[], sums: DrawSums[]): void {
  const undrawn = tensors.filter((_, i) => sums[i].isTheMean);
  if (undrawn.length > 0) {
    const place = undrawn.length === tensors.length ? { file } : undrawn[0].place;
    throw faultAt(place, 'value', "it is the posterior's mean, which is no draw from it.", DRAW_AGAIN);
  }
  const distance = implausibleDistance(sums);
  if (distance === undefined) return;
  const shown = formatRounded(distance, 4, 'nearest');
  const fault = `its weights lie about ${shown} standard deviations from the posterior's mean, and those of a draw lie about 1 from it.`;
  throw faultAt({ file }, 'value', fault, `${DRAW_AGAIN} Check that σ is the same here as when they were drawn.`);
}
