/** What `explain` says of the notation and of each surrogate loss. */

export const NOTATION = {
  bound: [
    'n is the number of examples, q the empirical risk, and δ the failure probability.',
    'c = ln(1/P(h)) is the complexity of a hypothesis, and K = KL(Q‖P) that of a posterior, in nats.',
    'kl⁺(q, b) and kl⁻(q, b) are the largest and the smallest p with q·ln(q/p) + (1 − q)·ln((1 − q)/(1 − p)) ≤ b.',
    'ξ(n) = 1 + Σ n!/((n − k)!·nᵏ), over k = 1 … n. It is close to √(πn/2).',
  ],
  loss: [
    'y is the true output, s a score, and ℓ(ỹ) the task loss of answering ỹ.',
    'm(ỹ) = s(y) − s(ỹ) is the margin. Maxima and sums run over all ỹ, y included.',
  ],
};

export const UNBOUNDED = 'It has no upper limit, so it cannot go into a bound.';

export interface SurrogateLoss {
  id: string;
  summary: string;
  formula: string;
  conditions: string;
  /** How it enters a bound. A loss with no upper limit has none. */
  inABound?: string;
  source: string;
}

export const LOSSES: SurrogateLoss[] = [
  {
    id: 'task',
    summary: 'The loss that matters: that of the best-scoring output',
    formula: 'ℓ of the best-scoring output; among ties, the worst',
    conditions: 'It is flat almost everywhere, so it gives no gradient.',
    inABound: 'It bounds the risk of the scorer itself, through holdout, if the scorer was fixed before the data.',
    source: 'the definition of the task',
  },
  {
    id: 'perceptron',
    summary: 'How far the true output is from scoring best',
    formula: 'max −m(ỹ)',
    conditions: 'Convex. It is 0 at all-zero scores, and so does not bound the task loss.',
    source: 'the loss whose subgradient is the perceptron update',
  },
  {
    id: 'hinge-margin',
    summary: 'The structured hinge, with the margin scaled by the loss',
    formula: 'max (ℓ(ỹ) − m(ỹ))',
    conditions: 'Convex, and at least the task loss.',
    source: 'the structured support vector machine',
  },
  {
    id: 'hinge-slack',
    summary: 'The structured hinge, with the slack scaled by the loss',
    formula: 'max ℓ(ỹ)·(1 − m(ỹ))',
    conditions: 'Convex, and at least the task loss.',
    source: 'the structured support vector machine',
  },
  {
    id: 'crf',
    summary: 'The log loss of a conditional random field',
    formula: '(1/β)·ln Σ exp(−β·m(ỹ))',
    conditions: 'Convex and smooth. It ignores ℓ, and tends to perceptron as β grows.',
    source: 'the negative log-likelihood of p(y) ∝ exp(β·s(y))',
  },
  {
    id: 'softmax-margin',
    summary: 'The log loss with the task loss added to the scores',
    formula: '(1/β)·ln Σ exp(β·(ℓ(ỹ) − m(ỹ)))',
    conditions: 'Convex and smooth. It is at least hinge-margin, and tends to it as β grows.',
    source: 'hinge-margin with a soft maximum',
  },
  {
    id: 'probit',
    summary: 'The task loss, averaged over Gaussian noise on the weights',
    formula: 'binary: Φ(−y⟨w, x⟩/‖x‖); multiclass: 1 − ∫ φ(t)·Π Φ(t + m(ỹ)) dt over ỹ ≠ y, with scores ⟨wⱼ, x⟩/‖x‖',
    conditions: 'Smooth, and not convex. On chains it is estimated from draws.',
    inABound:
      'It is the q of every PAC-Bayes bound, with K = ‖w − w₀‖²/2, and bounds the risk of the noisy predictor. w₀ and any scaling are fixed before the data; w is not.',
    source: 'McAllester & Keshet 2011',
  },
];
