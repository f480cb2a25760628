/** The topics of `explain` that go beyond the basic ideas. */

export interface Topic {
  id: string;
  summary: string;
  paragraphs: string[];
  /** The arguments of a command to try. It must fit on one line, and a test runs it. */
  example?: string;
}

export const FURTHER_TOPICS: Topic[] = [
  {
    id: 'assumptions',
    summary: 'What you must make true',
    paragraphs: [
      'The examples are independent draws from the distribution that you care about. Their number was fixed beforehand, unless the bound is an anytime bound. Losses stay in [0, M] on unseen examples too, and a 0-1 loss never takes a value in between.',
      'The tested model, or the class and its prior, was fixed before these examples were seen. So were δ, λ and the family of the bound. Every other try is counted in --union. The risk of a posterior is its exact mean, unless --mc-samples counts its draws.',
      'pacbound cannot check any of this. pacbound simulate shows how often a bound fails when one of them is broken.',
    ],
  },
  {
    id: 'guesses',
    summary: 'Where a file could be read in two ways',
    paragraphs: [
      'A column called gpt4 that holds zeros and ones may mark the errors, or the right answers. Read the wrong way, it certifies a bad model as a good one. A guess is a reading that pacbound chose, that nothing in the file or the flags confirms, and that could make the bound too small.',
      'Every format shows every guess, with --quiet too, and says how to settle it. Here that is --higher-is-better or --lower-is-better. Other guesses are about whether the first row is a header, whether rows are separate examples, and whether two files hold the same examples.',
      'With --no-guess, any guess is an error with exit status 2. Use it in every gate, since nobody reads the output of a check that passes.',
    ],
    example: 'holdout fixtures/test-losses.csv --fail-above 0.2 --no-guess',
  },
  {
    id: 'choosing',
    summary: 'Which bound to use',
    paragraphs: [
      'For one model and a test set that it never saw, use holdout, which assumes least. On graded losses, --bound occam-gaffke is tighter than occam-kl. Add --anytime if you will look again as examples arrive. For two models on one test set use diff, and for more use rank.',
      'For the best of several models on one validation set, or for a model with a short description, use occam. With --compression-set it bounds a model that can be rebuilt from a few of its training examples.',
      'For a stochastic model, or where the training data must certify what it trained, use pac-bayes and report kl. The closed forms of its family are for intuition and for training, and are never smaller. On graded losses, betting is tighter than kl and costs nothing more.',
      "Catoni's bound saves the ln √n term if you commit to λ beforehand. With its default grid of 32 values, it beats kl only at large n.",
      'Choose the family beforehand with --bound, or let compare choose and pay for the choice. Reading the least row off a table of several families is not valid.',
    ],
  },
  {
    id: 'tuning-lambda',
    summary: 'Why tuning λ costs',
    paragraphs: [
      "Catoni's bound holds for all posteriors at once, but only for one λ. Each λ has its own chance δ of failing, and the λ that looks best is the likeliest to be failing. So with G values of λ each gets δ/G, which is the same as adding ln G to the KL.",
      'Minimizing over all λ without paying gives kl⁺(q, (K + ln(1/δ))/n). That is not a proved bound unless the posterior is a point mass, and check calls this mistake lambda-tuned. A λ that depends on n alone is free, and so is the one that sample-size reports.',
    ],
    example: 'catoni --n 1000 --risk 0.1 --kl 5 --lambda 1,2,5',
  },
  {
    id: 'point-mass',
    summary: 'The two extremes of a posterior',
    paragraphs: [
      'When the posterior is the prior, the KL is 0 and the bound is on the average hypothesis. When it is a point mass on h, it has the risk of h and pays ln(1/P(h)), as in the Occam bound. The Gibbs posteriors lie between the two. They often do better than either, because sharing mass among nearly equal hypotheses lowers the KL by more than it raises the risk.',
      'Against a continuous prior, a point mass has an infinite KL. That is why a network needs noise on every weight that was trained.',
    ],
  },
  {
    id: 'finite-precision',
    summary: 'Weights as a finite class, and regularization as a prior',
    paragraphs: [
      'Two 32-bit weights can take at most 2⁶⁴ values. A uniform prior over them gives the complexity c = 64·ln 2, however the weights were found. But it wastes most of its mass on huge weights that training would never choose.',
      'The prior P(h) ∝ exp(−λ·penalty(h)) bets on small weights instead. It gives c = λ·penalty(h) + ln Z, so the bound is tighter near the origin and looser far from it, and minimizing the bound is regularized training. Z sums over the whole class. If your file lists only a part of the class, pass ln Z with --log-normalizer.',
    ],
    example: 'occam fixtures/linear-grid.csv --regularization 0.3',
  },
  {
    id: 'consistency',
    summary: 'What the probit loss promises as n grows',
    paragraphs: [
      'The regularized estimator minimizes q(w) + λ‖w‖²/(2n), where q is the empirical probit risk. Let λ grow with n, but so slowly that λ·ln(n)/n tends to 0, as λ = ln n does. Then the true probit risk of the estimator tends to the least risk of any linear predictor (McAllester & Keshet 2011). Convex surrogates promise no such thing when the class cannot fit the truth.',
      'The risk of w itself, with no noise, tends there too wherever that risk is continuous in w. It may not be where examples lie exactly on the boundary, because noise breaks ties that w cannot. At any n, the bound called deterministic covers w itself, at a factor of 2. A fit may stop at a local minimum, which voids the promise but not the certificate.',
    ],
  },
  {
    id: 'rescaling',
    summary: 'Margin rescaling against slack rescaling',
    paragraphs: [
      'Margin rescaling, max (ℓ − m), demands a margin m as large as the task loss ℓ. It can waste effort on very wrong outputs that are far from winning, and it depends on the scale of the loss. Slack rescaling, max ℓ·(1 − m), demands a margin of 1 and has neither fault.',
      'Margin rescaling is the cheaper of the two. A loss that sums over positions can be added into the scores, so one Viterbi pass finds the maximum. Slack rescaling must also track the number of wrong positions, which multiplies the work by the length of the sequence.',
    ],
  },
  {
    id: 'structured-scores',
    summary: 'Why scores have structure when the loss has none',
    paragraphs: [
      'Under the Hamming loss, the best answer takes the most probable label at each position, even if the sequence as a whole is unlikely. decode prints that answer as marginal, beside the best-scoring sequence, map.',
      'So the loss does not ask for structure. But the probability of each label depends on the whole input, and transition scores carry that evidence with a handful of weights. Structure is a way to get good marginals from a small KL.',
    ],
  },
];
