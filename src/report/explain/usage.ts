/** How each bound may be used. Most follow one pattern, and the exceptions are listed here. */
import type { Bound } from '../../bounds/bound.js';
import { SUBJECTS } from '../sentences.js';

interface Usage {
  /** What must be fixed before the data, and what may depend on it. */
  fixed: string;
  /** What it is a bound on. */
  bounded: string;
  /** The arguments that make it the certificate. */
  command: string;
}

const WEIGHTS_MAY_BE_LEARNT =
  'the members (unless they are scored out of bag), their prior, n, δ and the choice of family. The weights may depend on the data.';

export const EXCEPTIONS: Record<string, Partial<Usage>> = {
  'occam-anytime': {
    fixed:
      'the hypothesis, δ, the choice of family, any filter, and the number of repeats of each id. n may depend on the data.',
    command: 'holdout --anytime',
  },
  macro: {
    fixed: 'the hypothesis, the slices, the size of each slice, δ and the choice of family.',
    bounded: "the plain mean of the slices' risks",
    command: 'holdout FILE --by COLUMN --macro',
  },
  'pick-to-learn': {
    fixed:
      'the rule that picks the compression set and rebuilds the predictor from it, n, δ and the choice of family. The set and its size may depend on the data.',
    bounded: 'the risk of the predictor that is rebuilt from the compression set',
    command: 'occam --compression-set K --errors 0 --bound pick-to-learn',
  },
  'one-draw': {
    fixed:
      'the prior, n, δ and the choice of family. The posterior may depend on the data. The network is drawn once, whatever its risk turns out to be.',
    bounded: 'the risk of the one network that was drawn',
    command: 'pac-bayes --drawn-weights FILE',
  },
  'vote-first-order': { fixed: WEIGHTS_MAY_BE_LEARNT },
  'vote-tandem': { fixed: WEIGHTS_MAY_BE_LEARNT },
  'vote-brier': { fixed: WEIGHTS_MAY_BE_LEARNT, command: 'pac-bayes FILE --label COLUMN --vote --bound vote-brier' },
  'vote-holdout': {
    fixed:
      'the members, their weights, n, δ and the choice of family. Nothing about the vote may depend on these examples.',
    command: 'pac-bayes FILE --vote --posterior prior --bound vote-holdout',
  },
};

function usualFixed({ subject, plannedLambda, anytime }: Bound): string {
  const [prior, chosen] =
    subject === 'hypothesis' ? ['the class and its prior', 'hypothesis'] : ['the prior', 'posterior'];
  const fixed = [prior, ...(plannedLambda ? ['λ'] : []), ...(anytime ? [] : ['n'])];
  return `${fixed.join(', ')}, δ and the choice of family. The ${chosen} may depend on the data.`;
}

export function usageOf(bound: Bound): Usage {
  const { id, subject, command, needs } = bound;
  return {
    fixed: usualFixed(bound),
    bounded: `the risk of ${SUBJECTS[subject]}`,
    command: `${command}${needs ? ' FILE' : ''}${subject === 'vote' ? ' --vote' : ''} --bound ${id}`,
    ...EXCEPTIONS[id],
  };
}
