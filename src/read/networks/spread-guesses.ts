/** A ρ or a log σ is nearly always negative, so positive ones may be σ itself under another name. */
import { spreadKind } from '../../problem/remarks/networks.js';
import type { Guess } from '../../problem/remarks/remark.js';
import type { StatedSpread } from './parameters.js';

export interface SpreadSeen {
  spread: StatedSpread | undefined;
  allPositive: boolean;
}

/** One negative value anywhere shows what a word means in its file. */
export function guessesOnSpreads(seen: SpreadSeen[]): Guess[] {
  const doubts = new Map<string, Guess>();
  const settled = new Set<string>();
  for (const { spread, allPositive } of seen) {
    if (!spread || spread.declared || spread.kind === 'std' || spread.kind === 'variance') continue;
    const { file } = spread.tensor.place;
    const key = `${spread.word} ${file}`;
    if (allPositive) doubts.set(key, spreadKind(file, spread.word, spread.kind));
    else settled.add(key);
  }
  return [...doubts].filter(([key]) => !settled.has(key)).map(([, guess]) => guess);
}
