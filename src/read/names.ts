/** What the name of a column or a file says about its cells. Every list of such names is here. */
import { type Cell, cellText } from '../formats/cells.js';
import type { Table } from '../formats/table.js';
import { foldName, quote } from '../problem/words.js';
import { Phrases } from './phrases.js';

export { ID_NAME } from '../formats/delimited/heading.js';

export const NAME_COLUMNS = ['name', 'hypothesis', 'model'];
export const RISK_COLUMNS = ['risk', 'error', 'errors', 'accuracy', 'loss'];
export const PRIOR_COLUMNS = ['prior', 'bits', 'log_prior'];
export const MASS_COLUMNS = ['probability', 'weight', 'mass'];

/** Words that say when or how something was measured, and not what it is. */
const QUALIFIERS = new Set(['is', 'train', 'val', 'valid', 'validation', 'test', 'eval', 'mean', 'top1']);

/** The rest of a longer name is ignored, so that no pattern is slow on a huge one. */
const LONGEST_NAME = 500;

/** The words of a name, in lower case. It is split at punctuation and at the humps of camelCase. */
function wordsOf(name: string): string[] {
  return name
    .slice(0, LONGEST_NAME)
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/\btop[-_ ](\d)/, 'top$1')
    .replace(/\b(m ?)?io u\b/, 'iou')
    .replace(/\bn dcg/, 'ndcg')
    .split(/[^a-z\d\x80-\uffff]+/)
    .filter(Boolean);
}

/** The words of a name without its qualifiers. A name that has only qualifiers keeps its last word. */
function coreWordsOf(name: string): string[] {
  const words = wordsOf(name);
  const telling = words.filter((word) => !QUALIFIERS.has(word));
  return telling.length > 0 ? telling : words.slice(-1);
}

/** The telling words of a name, joined by spaces: `val_exactMatch` gives `exact match`. */
export const coreOf = (name: string) => coreWordsOf(name).join(' ');

const TEXT_OVERLAP_SCORES = 'bleu, bleu#, sacrebleu, sacrebleu#, rouge, rouge#, rougel, rougelsum';

/** These mark a score as a whole name, or at either end of a longer one, as in `svm_correct`. */
const EDGE_SCORES = new Phrases(
  `correct, correctness, pass, passed, passes, success, succeeded, successful, resolved, solved, ok, acc, accnorm,
  acc norm, accuracy, exactmatch, exact match, em, match, score, scores, reward, f1, iou, miou, dice, rouge #, rouge l,
  rouge lsum, rougew, rougesu, rougesu#`,
  TEXT_OVERLAP_SCORES,
);

/** These mark a score only as a whole name, because models are named with them too, as `mixed_precision` is. */
const WHOLE_NAME_SCORES = new Phrases(`
  iscorrect, accurate, matches, matched, rewards, precision, recall, auc, auroc, fscore, f1score, bertscore, meteor, chrf,
  comet, ndcg, mrr, jaccard, ssim, similarity, hit, hits, win, won, grade, rating, top1, top5, faithfulness, groundedness,
  helpfulness, pass #, hit #, hits #, recall #, precision #, ndcg #, mrr #, pass at #, hit at #, hits at #, recall at #,
  precision at #, ndcg at #, mrr at #`);

/** These are so well known as scores that they mark one wherever they stand in a name. */
const WELL_KNOWN_SCORES = new Phrases(
  `accuracy, correctness, exactmatch, exact match, recall, recall#, context precision, contextual precision,
  average precision, r precision, precision at #, map at #, hit at #, hits at #, pass at #, relevancy, answer relevance,
  context relevance, response relevance, retrieval relevance, faithfulness, groundedness, helpfulness, harmlessness,
  coherence, fluency, factuality, truthfulness, ndcg, ndcg#, mrr, mrr#, map cut, recip rank, reciprocal rank, auroc,
  roc auc, hit rate, hitrate, win rate, winrate, pass rate, passrate, success rate, solve rate, resolve rate,
  answer similarity, semantic similarity, cosine similarity, bertscore, bert score, chrf`,
  TEXT_OVERLAP_SCORES,
);

const LOSS_LIST =
  'loss, losses, error, errors, err, wrong, brier, violation, violations, failure, failures, miss, misses';
const LOSS_OR_NOT = new Phrases(LOSS_LIST, 'not');
const IDS = new Phrases('index, idx, indices, ids, example ids, sample ids, question ids, image ids');
const EXAMPLES = new Phrases('example, sample, question, prompt, image');
const LABELS = new Phrases(`
  label, labels, target, targets, ytrue, y true, gt, gold, truth, answer, truelabel, true label, goldlabel, gold label,
  groundtruth, ground truth`);
const PREDICTIONS = new Phrases('pred, preds, prediction, predictions, predicted, ypred, y pred, yhat, y hat');
const BOOKKEEPING = new Phrases('seed, fold, time, timestamp, latency, weight');
const COUNTERS = new Phrases('epoch, epochs, step, iteration, iter');

/** Whether the words name a score and nothing else, as `accuracy` and `f1 score` do. */
function isOnlyScore(words: string[]): boolean {
  for (let end = 1; end <= words.length; end++) {
    const startsWithScore = EDGE_SCORES.matches(words, 0, end) || WHOLE_NAME_SCORES.matches(words, 0, end);
    if (startsWithScore && (end === words.length || EDGE_SCORES.matches(words, end))) return true;
  }
  return false;
}

function isCounter(words: string[]): boolean {
  const prefix = words.slice(0, -1).join(' ');
  return ['', 'global', 'trainer global'].includes(prefix) && COUNTERS.ends(words);
}

/**
 * What a column holds, going by its name. A column of the kind `example` may be a hypothesis too, which an `id` never
 * is. A `score` is named as one and nothing else, while a `scored` name has a word for a score among other words.
 */
export type Kind = 'loss' | 'id' | 'example' | 'score' | 'label' | 'prediction' | 'bookkeeping' | 'counter' | 'scored';

function kindOfWords(words: string[]): Kind | undefined {
  if (LOSS_OR_NOT.occursIn(words)) return 'loss';
  if (words.at(-1) === 'id' || IDS.matches(words)) return 'id';
  if (EXAMPLES.matches(words)) return 'example';
  if (isOnlyScore(words)) return 'score';
  if (LABELS.matches(words)) return 'label';
  if (PREDICTIONS.matches(words)) return 'prediction';
  if (BOOKKEEPING.matches(words)) return 'bookkeeping';
  if (isCounter(words)) return 'counter';
  const hasScore = EDGE_SCORES.startsAt(words, 0) || EDGE_SCORES.ends(words) || WELL_KNOWN_SCORES.occursIn(words);
  return hasScore ? 'scored' : undefined;
}

let lastLookUp: { name: string; kind: Kind | undefined } = { name: '', kind: undefined };

export function kindOf(name: string): Kind | undefined {
  // A table may have a million columns called model10, model11 and so on. They share one look-up.
  const unnumbered = name.replace(/\d{2,}/g, '00');
  if (unnumbered !== lastLookUp.name) lastLookUp = { name: unnumbered, kind: kindOfWords(coreWordsOf(unnumbered)) };
  return lastLookUp.kind;
}

/** A path may name a score at any of its steps, as `result.correct.value` and `grades[0].value` do. */
export function kindOfPath(name = ''): Kind | undefined {
  const isPath = name.length < LONGEST_NAME && /[a-z](?:\[|\.[a-z])/i.test(name);
  if (!isPath) return undefined;
  const steps = name.split(/[.[\]=]/).map((step) => step.replace(/^(grade|rating)s$/, '$1'));
  return steps.some((step) => kindOf(step) === 'score') ? 'scored' : undefined;
}

/** Whether the name has a word for a score, alone or among others. */
export function namesScores(name: string): boolean {
  const kind = kindOf(name);
  return kind === 'score' || kind === 'scored';
}

/**
 * Whether one column of this name is enough to refuse reading a table as losses, as `accuracy`, `context_recall` and
 * `ndcg_cut_10` are. A word for a loss in the name wins, as in `faithfulness_violation`.
 */
export function isWellKnownScore(name: string): boolean {
  const kind = kindOf(name);
  return kind === 'score' || (kind === 'scored' && WELL_KNOWN_SCORES.occursIn(coreWordsOf(name)));
}

const LOSS_WORDS = new Phrases(LOSS_LIST, 'risk, risks, incorrect, mistake, mistakes, misclassified');
const NEGATIONS = new Phrases(`
  no, non, not, never, without, free, minus, neg, negative, inverse, inv, complement, avoided, caught, found, fixed,
  corrected, detected, reduction, skill, win, wins, zero errors`);
const ACCURACIES = new Phrases('acc, accuracy, correct, passed, f1, precision, recall, auc');

/** A file's name may be a data set's, as `heart_failure_preds.csv` is, so only these count wherever they stand in it. */
const FILE_LOSS_WORDS = new Phrases('loss, losses, error, errors, err');

/** Models are named after the loss that trained them, as in `resnet_focal_loss.csv`. */
const TRAINING_LOSSES = new Phrases(`
  focal loss, hinge loss, triplet loss, contrastive loss, dice loss, ce loss, bce loss, entropy loss, mse loss, l1 loss,
  l2 loss, huber loss, margin loss, aux loss, kl loss, dpo loss`);

/** Beside one of these, a word for a loss is only the subject of a task or a study, as in `error_detection`. */
const STUDIES = new Phrases(
  'analysis, ablation, assessment, classification, correction, detection, function, handling, recovery',
);

const hasPlainLossWord = (words: string[]) =>
  LOSS_WORDS.occursIn(words) && !NEGATIONS.occursIn(words) && !STUDIES.occursIn(words);

/**
 * Whether the name of a column confirms that lower is better. This asks for more than the kind `loss` does, since
 * `not_toxic`, `error_free`, `1-loss` and `focal_loss_acc` are scores.
 */
export function saysLowerIsBetter(name: string): boolean {
  if (/^\(?\s*(?:1|100)\s*-\s*[a-z]/i.test(name)) return false;
  const words = coreWordsOf(name);
  const negatesScore = words.some((word, i) => word === 'not' && EDGE_SCORES.startsAt(words, i + 1));
  return negatesScore || (hasPlainLossWord(words) && !ACCURACIES.ends(words));
}

/** Whether the name of a file confirms that lower is better. Its folder says nothing, and nor does `loss_and_acc.csv`. */
export function fileNameSaysLosses(path: string): boolean {
  const words = coreWordsOf(path.split(/[/\\]/).at(-1) ?? '');
  const isOnlyLossWord = words.length === 2 && LOSS_WORDS.startsAt(words, 0);
  if (!(isOnlyLossWord || FILE_LOSS_WORDS.occursIn(words)) || !hasPlainLossWord(words)) return false;
  return ![EDGE_SCORES, WELL_KNOWN_SCORES, TRAINING_LOSSES].some((others) => others.occursIn(words));
}

/** What a column of a summary holds, whatever its qualifiers: `val_acc` is an accuracy. */
export function riskKindOf(name: string): string | undefined {
  const core = coreOf(name);
  if (/^(?:risk|err(?:or)?(?: rate)?)$/.test(core)) return 'risk';
  return core === 'acc' ? 'accuracy' : RISK_COLUMNS.find((kind) => kind === core);
}

const POOLED_METRICS = new Phrases(`
  f1, f 1, f2, f0, prec, rec, bal acc, f1score, f2score, fscore, f score, fmeasure, f measure, fbeta, f beta, precision, recall, sensitivity, specificity, tpr,
  tnr, fpr, fnr, ppv, npv, auc, auroc, auprc, ap, ap#, map, map#, mcc, matthews, kappa, pearson, pearsonr, spearman,
  spearmanr, correlation, r2, rmse, ece, eer, bleu, bleu#, sacrebleu, chrf, wer, cer, ter, perplexity, ppl, iou, miou,
  balanced, macro, median`);

/** Whether a metric of this name is usually computed over a whole test set, and so is no mean over its n examples. */
export const isNoMeanOverExamples = (name: string) => POOLED_METRICS.occursIn(coreWordsOf(name));

const EXTREMES = new Phrases('min, minimum, max, maximum, best, oracle, lowest, highest');
const AROUND_EXTREME = new Phrases(
  'row, of, per, over, across, all, #, a, b, n, k, model, models, loss, error, err, risk, score, acc, accuracy, correct',
);

/** Whether a hypothesis of this name may be the best of the others on each row, as `min` and `oracle_loss` may. */
export function mayBeBestOfOthers(name: string): boolean {
  // This test is quick on a million other names.
  if (!/min|max|oracle|est/i.test(name)) return false;
  const words = coreWordsOf(name);
  return (
    EXTREMES.occursIn(words) && words.every((_, i) => EXTREMES.startsAt(words, i) || AROUND_EXTREME.startsAt(words, i))
  );
}

/**
 * pandas renames a header that repeats, so `7, 7, 7` becomes `7, 7.1, 7.2`. This returns the first three such names, or
 * nothing if there are none. Two are enough where several names have their `.1`; a lone `1` and `1.1` prove little.
 */
export function renamedRepeats(names: readonly string[]): string[] | undefined {
  const renamed = names.filter((name) => name.endsWith('.1'));
  if (renamed.length === 0) return undefined;
  const all = new Set(names);
  const originals = renamed.map((name) => name.slice(0, -2)).filter((original) => all.has(original));
  const thrice = originals.find((original) => all.has(`${original}.2`));
  if (thrice !== undefined) return [thrice, `${thrice}.1`, `${thrice}.2`];
  return originals.length > 1 ? [originals[0], `${originals[0]}.1`] : undefined;
}

const METRIC_SCORES = [EDGE_SCORES, WHOLE_NAME_SCORES, WELL_KNOWN_SCORES, new Phrases('equiv, rr')];

const hasMetricScore = (words: string[]) => METRIC_SCORES.some((scores) => scores.occursIn(words));

/** Whether the name of a harness's metric has a word for a score anywhere in it, if only `score` itself. */
export const hasScoreWord = (name: string) => hasMetricScore(coreWordsOf(name));

/** These say that something was measured, and not whether more of it is better. */
const VAGUE_SCORE_WORDS = ['score', 'scores', 'grade', 'rating', 'similarity'];

/** What succeeds may be an attack, so these say nothing beside another word, as in `injection_success`. */
const SUCCESS = new Phrases('success, successful, succeeded');
const AROUND_SUCCESS = ['success', 'successful', 'succeeded', 'rate', 'task', 'overall', 'avg', 'score'];

const NEGATIONS_OF_SCORES = new Phrases('no, non, not, never, minus, inverse');

/** Whether the name of a harness's metric is that of a known score, as `acc_norm` is and `deviation_score` is not. */
export function isKnownScoreMetric(name: string): boolean {
  const words = coreWordsOf(name);
  if (NEGATIONS_OF_SCORES.occursIn(words)) return false;
  if (SUCCESS.occursIn(words)) return words.every((word) => AROUND_SUCCESS.includes(word));
  return WELL_KNOWN_SCORES.occursIn(words) || hasMetricScore(words.filter((word) => !VAGUE_SCORE_WORDS.includes(word)));
}

/** Parts of words, since these come in many forms, such as `toxic`, `toxicity` and `nontoxic`. */
const HARM_STEMS =
  /perplex|ppl\b|toxic|bias|stereotyp|halluc|jailbr|attack|harm(?!less|onic)|unsafe|refus|violat|leak|cheat|hack|decept|sycoph|invalid|incorrect|mismatch|fail|distance|latency|penalt|logprob|likelihood|entropy/;

const COSTS = new Phrases(`
  asr, wer, cer, ter, mer, wil, nll, mse, rmse, mae, ece, kl, fpr, fnr, bpb, bits, num, len, length, token, tokens, cost,
  time, runtime, diff, difference, preferred, truncated, risk, bypass`);

/** Whether a harness's metric is named like one in which lower is better, or which measures no quality at all. */
export function mayBeNoScore(name: string): boolean {
  const words = coreWordsOf(name);
  return kindOf(name) === 'loss' || COSTS.occursIn(words) || HARM_STEMS.test(words.join(' '));
}

export function mayNameIds(name: string): boolean {
  const kind = kindOf(name);
  return kind === 'id' || kind === 'example';
}

export const isLabelName = (name: string) => kindOf(name) === 'label';

/** Whether the text in a cell, such as `passed` or `yes`, says that an answer was right. */
export const meansRight = (text: string) => kindOf(text) === 'score' || /^(?:right|good|yes|y|c)$/i.test(text);

/** Beside `svm_ood`, the name `svm_id` means "in distribution" and is no id. */
export function hasOodTwin(name: string, names: string[]): boolean {
  const twin = name.toLowerCase().replace(/id$/, 'ood');
  return twin.endsWith('ood') && names.slice(0, 1000).some((other) => other.toLowerCase() === twin);
}

/** Whether this is how pandas heads an index that has no name. */
export const isUnnamed = (name: string) => /^(?:unnamed: ?\d+|__index_level_\d+__)?$/i.test(name);

const TOTAL = /^(?:grand)?totals?:?$/;
const FOOTER = /^(?:(?:grand)?totals?|sum|mean|average|avg|overall|std|std?\.?dev|min|max|minimum|maximum)[.:]?$/;
/** As in `Average loss`, `TOTAL (40)`, `macro avg` and `Mean ± std`, once they are folded. */
const LONGER_FOOTER =
  /^(?:macro|micro|weighted|overall)?(?:totals?|mean|average|avg)(?:loss|error|score|acc|accuracy|\((?:n=)?\d+\)|(?:±|\+\/)(?:std|sd))?:?$|^median$/;
/** pandas calls its margin so. In lower case it is more likely a word of the data. */
const PANDAS_MARGIN = 'All';
const LATER_IN_FOOTER = /^(?:median|var|variance|se|sem|stderr|count|n|\d\d%|)$/;

/** Whether a last row of this name sums up the rows above it. */
export function isFooterName(name: string): boolean {
  const folded = foldName(name);
  return FOOTER.test(folded) || LONGER_FOOTER.test(folded) || name === PANDAS_MARGIN;
}

/** Whether a row of this name belongs to a footer, given that a row such as `mean` stands above it. */
export const mayEndFooter = (name: string) => LATER_IN_FOOTER.test(foldName(name));

/** The fault and the remedy for a footer. `line` is "column" where the table is turned. */
export const footerFault = (name: string, line = 'row') =>
  [
    `the last ${line} is ${quote(name)}, which looks like a summary of the others.`,
    `Remove the ${line}, or rename it.`,
  ] as const;

/** Refuses a spreadsheet's row of totals. Other footers pass, since a model or a run may well be called "mean". */
export function refuseTotals(table: Table, firstOfLastRow: Cell): void {
  const name = cellText(firstOfLastRow);
  if (!table.placesNameRows && TOTAL.test(foldName(name))) throw table.error('ambiguous', 0, ...footerFault(name));
}
