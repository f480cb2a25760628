/** The basic ideas, in the order in which a course meets them. Each has a command to try. */
import type { Topic } from './topics.js';

export const BASICS: Required<Topic>[] = [
  {
    id: 'risk',
    summary: 'The mean loss on new examples',
    paragraphs: [
      'A loss scores one prediction. The simplest is the 0-1 loss, which is 1 for an error and 0 otherwise. The risk of a model is its mean loss over all the examples that it could meet, so under 0-1 loss it is 1 minus the accuracy.',
      'Nobody can measure the risk. What you can measure is the empirical risk, or observed risk: the mean loss on the n examples that you have. A bound turns that number into a statement about the risk, by adding enough to cover a lucky sample.',
    ],
    example: 'holdout --n 1000 --errors 50',
  },
  {
    id: 'generalization-gap',
    summary: 'How far the risk may lie above the empirical risk',
    paragraphs: [
      'The generalization gap is the true risk minus the empirical risk. It has two causes. The sample may be lucky, and the model may have been chosen because it does well on this very sample.',
      'A bound puts a limit on the gap, and tables show that limit in the column "gap". It shrinks like 1/√n, so four times the examples halve it. When the empirical risk is near 0 it shrinks faster, like 1/n. It grows with the complexity, which measures how much choosing went on.',
    ],
    example: 'occam --risk 0.1 --bits 64 --sweep n=100..1e6',
  },
  {
    id: 'delta',
    summary: 'The chance that a certificate is false',
    paragraphs: [
      'A sample can flatter a model by luck, so no bound can be certain. δ says how much luck you are willing to ignore: of all the samples that you might have drawn, at most a share δ give a bound below the true risk. The confidence is 1 − δ. The default is δ = 0.05, or 95%.',
      'The chance is over samples. It says nothing about any one prediction. δ enters each formula as ln(1/δ), so more confidence is cheap: going from 95% to 99.9999% makes the gap only a few times larger.',
    ],
    example: 'holdout --n 1000 --errors 50 --sweep delta=1e-9..0.1',
  },
  {
    id: 'hoeffding',
    summary: 'Why a mean of many losses is close to the risk',
    paragraphs: [
      "Take one model, fixed before the data, and n independent losses in [0, 1]. Hoeffding's inequality says that their mean is more than ε away from the risk with probability at most 2·exp(−2nε²). Set that equal to δ and solve for ε: with probability 1 − δ, the gap is at most √(ln(2/δ)/(2n)).",
      'This is the bound called occam, at a complexity of 0. It allows for the largest variance that a loss can have, which is that of a fair coin. A model that seldom errs varies much less, and that is why occam-kl and occam-binomial are tighter.',
    ],
    example: 'holdout --n 1000 --errors 50 --bound occam --steps',
  },
  {
    id: 'union',
    summary: 'Paying for several tries',
    paragraphs: [
      'Suppose that you compute U bounds on the same examples, each false with probability δ, and report the least. The least is the likeliest to be a false one, and the chance that some bound is false can be as large as U·δ. This is the union bound.',
      'The cure is to give each bound δ/U, so that all hold at once and you may pick any. That adds only ln U to the complexity. Pass --union U after trying U runs, priors or settings. To watch what happens without it, run pacbound simulate selection.',
    ],
    example: 'holdout --n 1000 --errors 50 --union 20',
  },
  {
    id: 'prior',
    summary: 'A bet on hypotheses, placed before the data',
    paragraphs: [
      'A union bound need not share δ equally. The prior P gives hypothesis h the share P(h)·δ, so h pays a complexity of ln(1/P(h)). A hypothesis that you bet on gets a tight bound, and the others get looser ones. A code is such a bet: a description of b bits has the mass 2⁻ᵇ.',
      'The prior need not be true, and you need not believe it. A poor prior only gives a loose bound. But it must be fixed before the examples are seen, or the bound is false.',
    ],
    example: 'occam --n 1000 --errors 50 --prior-mass 1e-6',
  },
  {
    id: 'posterior',
    summary: 'The distribution that a randomized predictor draws from',
    paragraphs: [
      "PAC-Bayes bounds are about a randomized predictor, which draws a new hypothesis from the posterior Q for each prediction. Its risk is the mean risk under Q. The bound holds for every Q at once, so Q may depend on the data in any way. Despite the name, it need not follow Bayes' rule.",
      'The bound says nothing directly about any single hypothesis. For a predictor with no randomness, bound the majority vote with --vote, or one drawn network with --drawn-weights.',
    ],
    example: 'pac-bayes --n 1000 --risk 0.1 --kl 5',
  },
  {
    id: 'kl-divergence',
    summary: 'How far the posterior moved from the prior',
    paragraphs: [
      'KL(Q‖P) = Σ Q(h)·ln(Q(h)/P(h)) measures how much the posterior learnt from the data. It is 0 when Q is the prior, ln(1/P(h)) when Q puts all its mass on h, and infinite when Q has mass where P has none. In a PAC-Bayes bound it takes the place of the complexity.',
      'pacbound measures it in nats, and a bit is ln 2 nats. For a network, sum it over all the weights: never average it. What matters to the bound is KL/n, so a KL of 5,000 is harmless with a million examples and fatal with a thousand.',
    ],
    example: 'pac-bayes --n 1000 --risk 0.1 --sweep kl=1..1000',
  },
  {
    id: 'gibbs',
    summary: 'The posteriors that trade risk against KL best',
    paragraphs: [
      'A Gibbs posterior gives h a mass proportional to P(h)·exp(−β·q), where q is the empirical risk of h. At β = 0 it is the prior, and has a KL of 0. As β grows the mass moves to the best hypotheses, so the empirical risk falls and the KL rises.',
      'No posterior has a lower empirical risk for the same KL. So the best posterior for a bound that depends on those two numbers alone is a Gibbs posterior, and pac-bayes searches for its β unless you give a posterior. That search is free, because the bound holds for all posteriors at once.',
    ],
    example: 'pac-bayes fixtures/digits-tree-losses.csv --sweep gibbs=1..1000',
  },
  {
    id: 'data-dependent-prior',
    summary: 'Learning the prior on a part of the data',
    paragraphs: [
      'A prior that knows nothing is far from any good network, so the KL is large. You may train the prior on some of the examples, if the bound then uses only the others. The posterior may still be trained on all of them. You lose some of n, and usually gain far more in the KL.',
      'Pass the number of examples that trained the prior as --prior-examples, and measure the risk on the rest. probit does all this with --prior-split. To watch a prior that has seen the same examples fail, run pacbound simulate prior.',
    ],
    example: 'pac-bayes --n 60000 --prior-examples 30000 --risk 0.03 --kl 50',
  },
  {
    id: 'vacuous',
    summary: 'A bound that says nothing',
    paragraphs: [
      'No risk can exceed the largest loss, so a bound that reaches it is true and useless. pacbound reports it as the largest loss, marks it vacuous and gives the cause. It is an answer and not an error, so the exit status is 0.',
      'The model may still be good: the bound only fails to show it. The usual cause is a complexity or a KL that is about as large as n. More examples, a shorter description, or a prior that is nearer to the result will lower the bound.',
    ],
    example: 'occam --risk 0.1 --bits 1000 --sweep n=10..1e5',
  },
];
