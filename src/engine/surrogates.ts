/** The mean of each surrogate loss over scored examples. */
import { Sum } from '../numeric/sums.js';
import {
  chainLosses,
  type Losses,
  listLosses,
  type ScoredChain,
  type ScoredList,
  SLACK_LIMIT,
  SURROGATES,
  type SurrogateId,
} from '../predictors/surrogates.js';
import { flag, usage, words } from '../problem/errors.js';
import type { FileRemarks, SurrogateResult } from '../problem/predictor-results.js';
import { surrogatesUnbounded } from '../problem/remarks/predictors.js';
import { SCHEMA_VERSION } from '../problem/result.js';
import { grouped } from '../problem/words.js';

const NEEDS: Partial<Record<SurrogateId, string>> = {
  'hinge-slack': `needs chains of at most ${grouped(SLACK_LIMIT)} positions × labels`,
  probit: 'needs class scores with 0-1 loss',
};

export class SurrogateMeans {
  private readonly sums = new Map<SurrogateId, Sum>(SURROGATES.map(({ id }) => [id, new Sum()]));
  private readonly beta: number;
  private readonly hamming?: 'share' | 'count';
  private n = 0;
  private chains = false;

  constructor({ beta = 1, hamming }: { beta?: number; hamming?: 'share' | 'count' }) {
    this.beta = beta;
    this.hamming = hamming;
  }

  /** Returns the example's own losses. */
  add(example: ScoredList | ScoredChain): Losses {
    const { sums, beta, hamming = 'share' } = this;
    const losses = 'chain' in example ? chainLosses(example, beta, hamming) : listLosses(example, beta);
    for (const [id, sum] of sums) {
      const loss = losses[id];
      if (loss === undefined) sums.delete(id);
      else sum.add(loss);
    }
    this.chains ||= 'chain' in example;
    this.n++;
    return losses;
  }

  /** There was at least one example. */
  result({ notes, guesses }: FileRemarks): SurrogateResult {
    const { sums, n, beta, chains, hamming = 'share' } = this;
    if (this.hamming && !chains)
      usage(words`${flag('hamming')} has no effect here: ${flag('scores')} holds no chains.`, 'Leave it out.');
    return {
      schemaVersion: SCHEMA_VERSION,
      command: 'surrogates',
      inputs: { n, beta, ...(chains && { hamming }) },
      losses: Array.from(sums, ([id, sum]) => ({ id, mean: sum.value / n })),
      skipped: SURROGATES.filter(({ id }) => !sums.has(id)).map(({ id }) => ({ id, reason: NEEDS[id] as string })),
      notes: [...notes, surrogatesUnbounded()],
      guesses,
    };
  }
}

/** Each loss of a choice between two classes, at these margins of the true one. */
export function marginCurves(margins: number[], beta: number): { id: SurrogateId; losses: number[] }[] {
  const all = margins.map((margin) => listLosses({ scores: Float64Array.of(margin, 0), label: 0 }, beta));
  return SURROGATES.map(({ id }) => ({ id, losses: all.map((losses) => losses[id] as number) }));
}
