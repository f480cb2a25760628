/** The first sentence of a report: what is bounded, by what, and on what condition. */
import { verdictOf } from '../engine/verdict.js';
import type { ReadingSummary } from '../problem/reading-summary.js';
import { boundedSlices, type Result } from '../problem/result.js';
import { counted, grouped, quote } from '../problem/words.js';
import { conditionOf, resultQualifiers } from './qualifiers.js';
import { leastLowerEnd } from './runs.js';
import { probability, SUBJECTS } from './sentences.js';
import { ACCURACY, passRateName, RISK, rangeText, type Units, unitsOf } from './units.js';
import { type Block, down, figureText, up } from './view.js';

/** Whose risk the certificate bounds. */
function subjectName({ certificate, inputs, read }: Result): string {
  const { hypothesis, subject } = certificate;
  if (hypothesis !== undefined && !read?.namedAfterMetric) return quote(hypothesis);
  if (inputs.logRatio !== undefined) return 'the one drawn network';
  if (inputs.compressionSet !== undefined)
    return `the predictor rebuilt from ${counted(inputs.compressionSet, 'example')}`;
  return SUBJECTS[subject];
}

/** The other units that the sentence gives the bound in, so that nobody has to subtract it from 1. */
function secondUnits(result: Result, units: Units): Units | undefined {
  const natural = unitsOf({}, result);
  if (natural !== RISK) return units === RISK ? natural : undefined;
  if (result.certificate.accuracy === undefined || units.noun === 'score') return undefined;
  return units === RISK ? ACCURACY : RISK;
}

/** pass@k is what people report, so it leads the sentence, and needs no place among the qualifiers. */
function passClause(result: Result, read: ReadingSummary, rule: string, digits: number): string {
  const ends = { value: result.certificate.value, lower: leastLowerEnd(result) };
  const whose = `${subjectName(result)}${resultQualifiers({ ...result, read: { ...read, repeats: undefined } })}`;
  return `the ${rule} of ${whose} is ${rangeText(ends, ACCURACY, digits)}, so its risk is ${rangeText(ends, RISK, digits)}`;
}

function riskClause(result: Result, units: Units, digits: number): string {
  const { certificate, positive, read } = result;
  const rule = passRateName(result);
  if (read && rule) return passClause(result, read, rule, digits);
  const ends = { value: certificate.value, lower: leastLowerEnd(result) };
  const forClass = positive === undefined ? '' : ` for the class ${quote(positive)}`;
  const whose = `${subjectName(result)}${forClass}${resultQualifiers(result)}`;
  const second = secondUnits(result, units);
  const likewise = second ? `, so its ${second.noun} is ${rangeText(ends, second, digits)}` : '';
  return `the ${units.noun} of ${whose} is ${rangeText(ends, units, digits)}${likewise}`;
}

/** Whether the examples of a `diff` leave open which model is better. */
export function cannotTell(result: Result): boolean {
  const { certificate } = result;
  if (certificate.subject !== 'difference' || certificate.value < 0) return false;
  const lower = leastLowerEnd(result);
  if (lower !== undefined) return lower <= 0;
  // Without a lower end it is the bound that cannot tell, and not the examples.
  const judged = verdictOf(result, 0);
  return judged.verdict !== 'failed' && (judged.lower !== null || certificate.risk <= 0);
}

function differenceClause(result: Result, digits: number): string {
  const { certificate, models } = result;
  const { value } = certificate;
  const lower = leastLowerEnd(result);
  const [candidate, baseline] = [models?.candidate, models?.baseline].map((model) => quote(model?.name ?? ''));
  const than = (word: string, amount: string) =>
    `${candidate} is ${word} than ${baseline}${resultQualifiers(result)} by ${amount}`;
  const atLeast = (gap: number) => `at least ${figureText(down(gap), digits)}`;
  const atMost = (gap: number) => `at most ${figureText(up(gap), digits)}`;
  if (value < 0) return than('better', atLeast(-value) + (lower === undefined ? '' : ` and ${atMost(-lower)}`));
  if (lower !== undefined && lower > 0) return than('worse', `${atLeast(lower)} and ${atMost(value)}`);
  const limits = than('worse', atMost(value)) + (lower === undefined ? '' : ` and better by ${atMost(-lower)}`);
  if (!cannotTell(result)) return limits;
  return `${limits}; these examples cannot tell ${boundedSlices(result) ? 'that either is better in all' : 'which is better'}`;
}

/** Where the certificate holds several times over: at every look, or in every slice. */
function reachPhrase(result: Result): string {
  if (result.inputs.anytime) return 'at every look ';
  const count = boundedSlices(result)?.length;
  if (count === undefined) return '';
  return `in ${count > 1 ? `each of the ${grouped(count)} slices` : 'the 1 slice'} that occurred `;
}

export function headline(result: Result, units: Units, digits: number): Block {
  const { certificate, budget, guesses, read } = result;
  const { subject, vacuous, cause } = certificate;
  const clause = subject === 'difference' ? differenceClause(result, digits) : riskClause(result, units, digits);
  const text = `With probability at least ${probability(budget)}, ${reachPhrase(result)}${clause}`;
  const condition = conditionOf(guesses, read);
  return vacuous
    ? { text: `${text}${condition}, which is vacuous: ${cause}.`, tone: 'warning' }
    : { text: `${text}${condition}.`, tone: 'answer' };
}
