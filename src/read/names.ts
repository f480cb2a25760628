/** What the name of a column or a file says about its cells. Every list of such names is here. */
import { type Cell, cellText } from '../formats/cells.js';
import type { Table } from '../formats/table.js';
import { foldName, quote } from '../problem/words.js';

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

/**
 * The core of a name is its words, joined by spaces, without the qualifiers: `val_exactMatch` gives `exact match`.
 * A name that has only qualifiers keeps its last word. The patterns below are all matched against a core.
 */
export function coreOf(name: string): string {
  const words = wordsOf(name);
  const telling = words.filter((word) => !QUALIFIERS.has(word));
  return (telling.length > 0 ? telling : words.slice(-1)).join(' ');
}

/** Joins patterns, written with commas between them, into one that matches any of them. */
const anyOf = (patterns: string) => `(?:${patterns.trim().replace(/,\s*/g, '|')})`;

/** These mark a score as a whole name, or at either end of a longer one, as in `svm_correct`. */
const EDGE_SCORES = anyOf(`
  correct, correctness, pass, passed, passes, success, succeeded, successful, resolved, solved, ok, acc, acc ?norm,
  accuracy, exact ?match, em, match, score, scores, reward, f1, (?:sacre)?bleu\\d*, rouge\\w*(?: l(?:sum)?| \\d)?, m?iou,
  dice`);

/** These mark a score only as a whole name, because models are named with them too, as `mixed_precision` is. */
const WHOLE_NAME_SCORES = anyOf(`
  iscorrect, accurate, matche[sd], rewards, precision, recall, auc, auroc, f1?score, bertscore, meteor, chrf, comet,
  ndcg, mrr, jaccard, ssim, similarity, hits?, win, won, grade, rating, top[15], faithfulness, groundedness, helpfulness,
  (?:pass|hits?|recall|precision|ndcg|mrr) (?:at )?\\d+`);

/** These are so well known as scores that they mark one wherever they stand in a name. */
const WELL_KNOWN_SCORES = anyOf(`
  accuracy, correctness, exact ?match, recall\\d*, (?:context(?:ual)?|average|r) precision, (?:precision|map|hits?|pass) at \\d+,
  relevancy, (?:answer|context|response|retrieval) relevance, faithfulness, groundedness, helpfulness, harmlessness,
  coherence, fluency, factuality, truthfulness, ndcg\\d*, mrr\\d*, map cut, recip(?:rocal)? rank, auroc, roc auc,
  (?:hit|win|pass|success|solve|resolve) ?rate, (?:answer|semantic|cosine) similarity, bert ?score, (?:sacre)?bleu\\d*,
  rouge(?:\\d|l|lsum)?, chrf`);

const LOSS_WORDS = anyOf('loss(?:es)?, errors?, err, wrong, brier, violations?, failures?, miss(?:es)?');

const WELL_KNOWN_SCORE = new RegExp(`\\b${WELL_KNOWN_SCORES}\\b`);

/** The first pattern that fits the core of a name gives its kind. */
const KINDS = [
  ['loss', new RegExp(`\\b(?:${LOSS_WORDS}|not)\\b`)],
  ['id', /(?:^| )id$|^(?:index|idx|indices|(?:(?:example|sample|question|image) )?ids)$/],
  ['example', /^(?:example|sample|question|prompt|image)$/],
  ['score', new RegExp(`^(?:${EDGE_SCORES}|${WHOLE_NAME_SCORES})(?: ${EDGE_SCORES})?$`)],
  ['label', /^(?:labels?|targets?|y ?true|gt|gold|truth|answer|(?:true|gold) ?label|ground ?truth)$/],
  ['prediction', /^(?:preds?|predictions?|predicted|y ?pred|y ?hat)$/],
  ['bookkeeping', /^(?:seed|fold|time|timestamp|latency|weight)$/],
  ['counter', /^(?:(?:trainer )?global )?(?:epochs?|step|iteration|iter)$/],
  ['scored', new RegExp(`^${EDGE_SCORES} | ${EDGE_SCORES}$|${WELL_KNOWN_SCORE.source}`)],
] as const;

/**
 * What a column holds, going by its name. A column of the kind `example` may be a hypothesis too, which an `id` never
 * is. A `score` is named as one and nothing else, while a `scored` name has a word for a score among other words.
 */
export type Kind = (typeof KINDS)[number][0];

let lastLookUp: { name: string; kind: Kind | undefined } = { name: '', kind: undefined };

export function kindOf(name: string): Kind | undefined {
  // A table may have a million columns called model10, model11 and so on. They share one look-up.
  const unnumbered = name.replace(/\d{2,}/g, '00');
  if (unnumbered !== lastLookUp.name) {
    const core = coreOf(unnumbered);
    lastLookUp = { name: unnumbered, kind: KINDS.find(([, pattern]) => pattern.test(core))?.[0] };
  }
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
  return kind === 'score' || (kind === 'scored' && WELL_KNOWN_SCORE.test(coreOf(name)));
}

const LOSS_WORD = new RegExp(`\\b(?:${LOSS_WORDS}|risks?|incorrect|mistakes?|misclassified)\\b`);
const NEGATION = /\b(?:no|non|not|never|without|free|minus|inverse|inv|complement|avoided)\b/;
const NEGATED_SCORE = new RegExp(`\\bnot ${EDGE_SCORES}\\b`);
const SCORE_WORD = new RegExp(`\\b(?:${EDGE_SCORES}|${WELL_KNOWN_SCORES}|wins?)\\b`);
const ENDS_IN_ACCURACY = /\b(?:acc|accuracy|correct|passed|f1|precision|recall|auc)$/;

/** Beside one of these, a word for a loss is only the subject of a task or a study, as in `error_detection`. */
const STUDY_WORD =
  /\b(?:analysis|ablation|assessment|classification|correction|detection|function|handling|recovery)\b/;

const hasPlainLossWord = (core: string) => LOSS_WORD.test(core) && !NEGATION.test(core) && !STUDY_WORD.test(core);

/**
 * Whether the name of a column confirms that lower is better. This asks for more than the kind `loss` does, since
 * `not_toxic`, `error_free`, `1-loss` and `focal_loss_acc` are scores.
 */
export function saysLowerIsBetter(name: string): boolean {
  if (/^1\s*-\s*[a-z]/i.test(name)) return false;
  const core = coreOf(name);
  return NEGATED_SCORE.test(core) || (hasPlainLossWord(core) && !ENDS_IN_ACCURACY.test(core));
}

/** Whether the name of a file confirms that lower is better. Its folder says nothing, and nor does `loss_and_acc.csv`. */
export function fileNameSaysLosses(path: string): boolean {
  const fileName = path.split(/[/\\]/).at(-1) ?? '';
  const core = coreOf(fileName);
  return hasPlainLossWord(core) && !SCORE_WORD.test(core);
}

/** What a column of a summary holds, whatever its qualifiers: `val_acc` is an accuracy. */
export function riskKindOf(name: string): string | undefined {
  const core = coreOf(name);
  if (/^(?:risk|err(?:or)?(?: rate)?)$/.test(core)) return 'risk';
  return core === 'acc' ? 'accuracy' : RISK_COLUMNS.find((kind) => kind === core);
}

const POOLED_METRICS = anyOf(`
  f\\d(?:score)?, f ?(?:score|measure|beta), precision, recall, sensitivity, specificity, [tf][pn]r, [pn]pv, auc, auroc, auprc,
  ap\\d*, map\\d*, mcc, matthews, kappa, pearsonr?, spearmanr?, correlation, r2, rmse, ece, eer, (?:sacre)?bleu\\d*, chrf, wer,
  cer, ter, perplexity, ppl, m?iou, balanced, macro, median`);
const POOLED_METRIC = new RegExp(`\\b${POOLED_METRICS}\\b`);

/** Whether a metric of this name is usually computed over a whole test set, and so is no mean over its n examples. */
export const isNoMeanOverExamples = (name: string) => POOLED_METRIC.test(coreOf(name));

const BEST_OF_OTHERS = new RegExp(
  `^(?:row )?(?:min|minimum|max|maximum|best|oracle|lowest|highest)(?: (?:of )?${anyOf(`
    all, \\d+, [nk], models?, row, loss, error, err, risk, score, acc, accuracy, correct`)})?$`,
);

/** Whether a hypothesis of this name may be the best of the others on each row, as `min` and `oracle_loss` may. */
export const mayBeBestOfOthers = (name: string) =>
  /min|max|best|oracle|est/i.test(name) && BEST_OF_OTHERS.test(coreOf(name));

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

const METRIC_SCORE = new RegExp(`\\b(?:${EDGE_SCORES}|${WHOLE_NAME_SCORES}|${WELL_KNOWN_SCORES}|equiv|rr)\\b`);

/** Whether the name of a harness's metric has a word for a score anywhere in it, if only `score` itself. */
export const hasScoreWord = (name: string) => METRIC_SCORE.test(coreOf(name));

/** These say that something was measured, and not whether more of it is better. */
const VAGUE_SCORE_WORDS = /\b(?:scores?|grade|rating|similarity)\b/g;

/** Whether the name of a harness's metric is that of a known score, as `acc_norm` is and `deviation_score` is not. */
export const isKnownScoreMetric = (name: string) => METRIC_SCORE.test(coreOf(name).replace(VAGUE_SCORE_WORDS, ''));

const HARM_STEMS = anyOf(`
  perplex, ppl\\b, toxic, bias, stereotyp, halluc, jailbr, attack, harm(?!less|onic), unsafe, refus, violat, leak, cheat,
  hack, decept, sycoph, invalid, incorrect, mismatch, fail, distance, latency, penalt, logprob, likelihood, entropy`);
const COST_WORDS = anyOf(`
  asr, wer, cer, ter, mer, wil, nll, mse, rmse, mae, ece, kl, fpr, fnr, bpb, bits, num, len, length, tokens?, cost, time,
  runtime, diff, difference, preferred, truncated, risk, bypass`);
const HARM_OR_COST = new RegExp(`${HARM_STEMS}|\\b${COST_WORDS}\\b`);

/** Whether a harness's metric is named like one in which lower is better, or which measures no quality at all. */
export const mayBeNoScore = (name: string) => kindOf(name) === 'loss' || HARM_OR_COST.test(coreOf(name));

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
const LATER_IN_FOOTER = /^(?:median|var|variance|se|sem|stderr|count|n|\d\d%|)$/;

/** Whether a last row of this name sums up the rows above it. */
export const isFooterName = (name: string) => FOOTER.test(foldName(name));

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
  if (!table.namesRows && TOTAL.test(foldName(name))) throw table.error('ambiguous', 0, ...footerFault(name));
}
