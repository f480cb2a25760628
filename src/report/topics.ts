/** The prose of `explain` that no catalogue entry holds. */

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

const UNBOUNDED = 'It has no upper limit, so it cannot go into a bound.';

// biome-ignore format: a line an entry
export const LOSSES = [
  { id: 'task', summary: 'The loss that matters: that of the best-scoring output', Formula: 'ℓ of the best-scoring output; among ties, the worst', Conditions: 'It is flat almost everywhere, so it gives no gradient.', 'In a bound': 'It bounds the risk of the scorer itself, through holdout, if the scorer was fixed before the data.', Source: 'the definition of the task' },
  { id: 'perceptron', summary: 'How far the true output is from scoring best', Formula: 'max −m(ỹ)', Conditions: 'Convex. It is 0 at all-zero scores, and so does not bound the task loss.', 'In a bound': UNBOUNDED, Source: 'the loss whose subgradient is the perceptron update' },
  { id: 'hinge-margin', summary: 'The structured hinge, with the margin scaled by the loss', Formula: 'max (ℓ(ỹ) − m(ỹ))', Conditions: 'Convex, and at least the task loss.', 'In a bound': UNBOUNDED, Source: 'the structured support vector machine' },
  { id: 'hinge-slack', summary: 'The structured hinge, with the slack scaled by the loss', Formula: 'max ℓ(ỹ)·(1 − m(ỹ))', Conditions: 'Convex, and at least the task loss.', 'In a bound': UNBOUNDED, Source: 'the structured support vector machine' },
  { id: 'crf', summary: 'The log loss of a conditional random field', Formula: '(1/β)·ln Σ exp(−β·m(ỹ))', Conditions: 'Convex and smooth. It ignores ℓ, and tends to perceptron as β grows.', 'In a bound': UNBOUNDED, Source: 'the negative log-likelihood of p(y) ∝ exp(β·s(y))' },
  { id: 'softmax-margin', summary: 'The log loss with the task loss added to the scores', Formula: '(1/β)·ln Σ exp(β·(ℓ(ỹ) − m(ỹ)))', Conditions: 'Convex and smooth. It is at least hinge-margin, and tends to it as β grows.', 'In a bound': UNBOUNDED, Source: 'hinge-margin with a soft maximum' },
  { id: 'probit', summary: 'The task loss, averaged over Gaussian noise on the weights', Formula: 'binary: Φ(−y⟨w, x⟩/‖x‖); multiclass: 1 − ∫ φ(t)·Π Φ(t + m(ỹ)) dt over ỹ ≠ y, with scores ⟨wⱼ, x⟩/‖x‖', Conditions: 'Smooth, and not convex. On chains it is estimated from draws.', 'In a bound': 'It is the q of every PAC-Bayes bound, with K = ‖w − w₀‖²/2, and bounds the risk of the noisy predictor. w₀ and any scaling are fixed before the data; w is not.', Source: 'McAllester & Keshet 2011' },
];

export const TOPICS = [
  {
    id: 'choosing',
    summary: 'Which bound to use',
    paragraphs: [
      'One model and a test set that it never saw: holdout. Nothing is tighter, and nothing assumes less.',
      'The best of several models on one validation set, or a model with a short description: occam. Give the class, the code length or a prior.',
      'A stochastic model, or training data that must certify what it trained: pac-bayes, and report kl. The closed forms of its family are for intuition and for training; they are never smaller.',
      "Catoni's bound saves the ln √n term if you can commit to λ before the data. Without a λ it pays for a grid of 32, which beats kl only at large n.",
      'Losses that are rarely 0 or 1 can gain from occam-bernstein, split-kl or unexpected-bernstein. Each is its own family, so choose it beforehand, with --bound.',
      'If you cannot choose beforehand, compare chooses for you and pays for it. Reading the least row off a table of several families is not valid.',
    ],
  },
  {
    id: 'tuning-lambda',
    summary: 'Why tuning λ costs',
    paragraphs: [
      "Catoni's bound holds for all posteriors at once, but for one λ: each λ has its own event of probability δ on which it fails. The λ that looks best on your sample is the one most likely to be failing, so the chances add up. G values cost δ/G each, which adds ln G to the KL.",
      'Minimizing over all λ for free gives kl⁺(q, (K + ln(1/δ))/n). That is kl without its ln ξ(n), and it is not a proved bound unless the posterior is a point mass. check calls this slip lambda-tuned.',
      'A λ that depends on n alone, such as ln(n), is free. So is the λ that sample-size reports, since a plan comes before the data.',
    ],
  },
  {
    id: 'point-mass',
    summary: 'A point mass against Q = P',
    paragraphs: [
      'A posterior trades risk against KL. With Q = P the KL is 0, and the bound is on the average hypothesis of the prior: certain, and no better than a guess. A point mass on h has the risk of h, and pays KL = ln(1/P(h)), which is the Occam term.',
      'Between them lie the Gibbs posteriors, Q ∝ P·exp(−β·q). Where several hypotheses are nearly as good as the best, sharing the mass among them lowers the KL by more than it raises the risk. Try --posterior prior, erm and optimal on one file.',
      'Against a continuous prior a point mass has an infinite KL. That is why a network needs noise on every trained weight.',
    ],
  },
  {
    id: 'finite-precision',
    summary: 'Two 32-bit weights as a class of 2⁶⁴, with regularization as the prior',
    paragraphs: [
      'A model that is stored in a computer comes from a finite class. Two 32-bit weights can take at most 2⁶⁴ values, so a uniform prior gives each c = 64·ln 2, about 44 nats, however the weights were found: occam --hypotheses 2^64.',
      'The uniform prior wastes mass on huge weights that training never returns. P(h) ∝ exp(−λ·penalty(h)) bets on small ones, and gives c = λ·penalty(h) + ln Z. Minimizing the bound then trades empirical risk against the penalty, as regularized training does.',
      'Z sums over the whole class. If your file lists only part of it, pass ln Z with --log-normalizer; normalizing over the list would claim that the list was the class.',
    ],
  },
  {
    id: 'consistency',
    summary: 'Probit consistency against true consistency',
    paragraphs: [
      'The regularized estimator minimizes q(w) + λ‖w‖²/(2n), with q the probit risk. If λ grows without limit and λ·ln(n)/n tends to 0, as λ = ln n does, its true probit risk tends to the least risk of any linear predictor (McAllester & Keshet 2011). Convex surrogates give no such promise when the class cannot fit the truth.',
      'That is a statement about the noisy predictor. The risk of w itself follows only where the risk is continuous in w; if examples sit exactly on the boundary, noise can break ties that w cannot. At any n, the bound deterministic covers w itself, at a factor of 2.',
      'The promise is about the global minimum. The objective is not convex, so a fit may stop at a local one; its certificate holds all the same.',
    ],
  },
  {
    id: 'rescaling',
    summary: 'Margin against slack rescaling',
    paragraphs: [
      'Both hinges make worse outputs cost more. Margin rescaling, max (ℓ − m), demands a margin as large as the loss. Slack rescaling, max ℓ·(1 − m), demands a margin of 1 from every wrong output, and multiplies the shortfall by the loss.',
      'Margin rescaling can spend its effort on very wrong outputs that are already far from winning, and changes its meaning if the loss is rescaled. Slack rescaling has neither fault.',
      'But a loss that sums over positions adds into the scores, so margin rescaling costs one Viterbi pass. The product in slack rescaling does not decompose: its dynamic program also tracks the number of wrong positions, which multiplies the work by the length.',
    ],
  },
  {
    id: 'structured-scores',
    summary: 'Why structured scores, when Hamming loss decodes position by position',
    paragraphs: [
      'Under Hamming loss the best answer takes the most probable label at each position, even if the sequence so made is itself unlikely. decode prints it as marginal, beside the best-scoring sequence, map.',
      'So an exact model of each marginal would be enough. But the marginal at one position depends on the whole input, in a way that few parameters cannot express directly. Transition scores carry evidence from position to position with a handful of weights, and forward-backward turns them into marginals.',
      'Structure is thus a way to get good marginals from a small KL, and not a demand of the loss.',
    ],
  },
];
