/** The findings of `check`, for people and for CI. */
import { fails } from '../engine/check.js';
import type { CheckResult, Finding, Verdict } from '../problem/check-result.js';
import { counted, either, grouped } from '../problem/words.js';
import { type Case, type Figure, figureText, LOG_DIGITS, sheetOf, up, type View } from './view.js';

const VERDICTS: Verdict[] = ['holds', 'rounded', 'understated', 'over-limit'];

/** With enough digits to show how it differs from the reported value. */
function recomputedText({ reported, recomputed }: Finding, digits: number): string {
  const apart = Math.ceil(-Math.log10(Math.abs((recomputed - reported) / recomputed))) + 1;
  const needed = recomputed - reported > 1e-10 * Math.abs(reported) ? Math.max(digits, apart) : digits;
  return Number.isInteger(recomputed) ? String(recomputed) : figureText(up(recomputed), needed);
}

function claimedText({ reported, reportedAccuracy, reportedScore }: Finding): string {
  if (reportedScore !== undefined) return `a score of ${reportedScore}, so a risk of ${reported}`;
  return reportedAccuracy === undefined
    ? `${reported}`
    : `an accuracy of ${reportedAccuracy}, so a risk of ${reported}`;
}

const uncheckedText = ({ unchecked = [] }: Finding) => `It saved too little to recompute ${either(unchecked, 'and')}.`;
const isPartlyChecked = ({ unchecked = [] }: Finding) => unchecked.length > 0;

function explanation(finding: Finding, digits: number): string {
  const { verdict, bound, causes, holdsAtN, supportedBy = [], fault, max } = finding;
  const recomputed = recomputedText(finding, digits);
  if (fault) return `Not all that it states holds: ${fault}.`;
  if (verdict === 'over-limit') return `${bound} gives ${recomputed}, which is above the limit of ${max}.`;
  const sentences = [`Reported ${claimedText(finding)}, and ${bound} gives ${recomputed}.`];
  if (verdict === 'rounded') sentences.push('The shortfall is within rounding; round upper bounds up.');
  if (causes.length > 0)
    sentences.push(
      `The reported value comes out if ${causes.map(({ id, text }) => `${text} (${id})`).join(', or if ')}.`,
    );
  if (holdsAtN !== undefined)
    sentences.push(holdsAtN === null ? 'No n would support it.' : `It would hold at n = ${grouped(holdsAtN)}.`);
  if (supportedBy.length > 0) sentences.push(`The tighter ${supportedBy[0].id}, of the same family, supports it.`);
  return sentences.join(' ');
}

function caseOf(finding: Finding, strict: boolean): Case {
  const { name, verdict, file, line } = finding;
  const isPartial = isPartlyChecked(finding);
  const message = explanation(finding, LOG_DIGITS) + (isPartial ? ` ${uncheckedText(finding)}` : '');
  if (fails(finding, strict)) return { name, verdict, file, line, level: 'error', message };
  return { name, verdict, file, line, level: verdict === 'holds' && !isPartial ? undefined : 'warning', message };
}

export function checkView(result: CheckResult, strict: boolean): View {
  const { claims: findings, passed, notes, guesses } = result;
  const partial = findings.filter(isPartlyChecked);
  const failing = findings.filter((finding) => fails(finding, strict));
  const counts = VERDICTS.flatMap((verdict) => {
    const count = findings.filter((finding) => finding.verdict === verdict).length;
    return count > 0 ? `${grouped(count)} ${verdict === 'holds' && count > 1 ? 'hold' : verdict}` : [];
  });
  const inPart = partial.length > 0 ? `; ${grouped(partial.length)} could be checked only in part` : '';
  const text = `The check ${passed ? 'passes' : 'fails'}: of ${counted(findings.length, 'claim')}, ${counts.join(', ')}${inPart}.`;
  const sheet = (recomputed: (finding: Finding) => string | Figure, withCauses: boolean) =>
    sheetOf(findings, [
      ['name', ({ name }) => name],
      ['bound', ({ bound }) => bound],
      ['reported', ({ reported }) => reported],
      ['recomputed', recomputed],
      ['verdict', ({ verdict }) => verdict],
      ['causes', ({ causes }) => (withCauses ? causes.map(({ id }) => id).join(' ') : null)],
      ['unchecked', ({ unchecked }) => (withCauses && unchecked?.join(' ')) || null],
    ]);
  return {
    json: () => result,
    cases: () => ({ noun: 'claim', list: findings.map((finding) => caseOf(finding, strict)) }),
    sheet: () => sheet(({ recomputed }) => up(recomputed), true),
    screen: (digits) => [
      { text, tone: passed ? 'answer' : 'warning' },
      { sheet: { ...sheet((finding) => recomputedText(finding, digits), false), priority: [4, 0, 2, 3, 1] } },
      { heading: 'What fails', items: failing.map((finding) => `${finding.name}: ${explanation(finding, digits)}`) },
      {
        heading: 'What was not checked',
        items: partial.map((finding) => `${finding.name}: ${uncheckedText(finding)}`),
      },
    ],
    notes,
    guesses,
  };
}
