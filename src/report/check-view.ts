/** The findings of `check`, for people and for CI. */
import { fails } from '../engine/check.js';
import type { CheckResult, Finding, Verdict } from '../problem/check-result.js';
import { counted, grouped } from '../problem/words.js';
import { type Case, type Figure, figureText, sheetOf, up, type View } from './view.js';

const CI_DIGITS = 6;
const VERDICTS: Verdict[] = ['holds', 'rounded', 'understated', 'over-limit'];

/** With enough digits to show how it differs from the reported value. */
function recomputedText({ reported, recomputed }: Finding, digits: number): string {
  const apart = Math.ceil(-Math.log10(Math.abs((recomputed - reported) / recomputed))) + 1;
  const needed = recomputed - reported > 1e-10 * Math.abs(reported) ? Math.max(digits, apart) : digits;
  return Number.isInteger(recomputed) ? String(recomputed) : figureText(up(recomputed), needed);
}

function explanation(finding: Finding, digits: number): string {
  const { verdict, bound, reported, reportedAccuracy, causes, holdsAtN, supportedBy = [], fault, max } = finding;
  const recomputed = recomputedText(finding, digits);
  if (fault) return `The value holds, but ${fault}.`;
  if (verdict === 'over-limit') return `${bound} gives ${recomputed}, which is above the limit of ${max}.`;
  const claimed =
    reportedAccuracy === undefined ? reported : `an accuracy of ${reportedAccuracy}, so a risk of ${reported}`;
  const sentences = [`Reported ${claimed}, and ${bound} gives ${recomputed}.`];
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
  const level = fails(finding, strict) ? 'error' : verdict === 'holds' ? undefined : 'warning';
  return { name, verdict, file, line, level, message: explanation(finding, CI_DIGITS) };
}

export function checkView(result: CheckResult, strict: boolean): View {
  const { claims: findings, passed, notes } = result;
  const failing = findings.filter((finding) => fails(finding, strict));
  const counts = VERDICTS.flatMap((verdict) => {
    const count = findings.filter((finding) => finding.verdict === verdict).length;
    return count > 0 ? `${grouped(count)} ${verdict === 'holds' && count > 1 ? 'hold' : verdict}` : [];
  });
  const text = `The check ${passed ? 'passes' : 'fails'}: of ${counted(findings.length, 'claim')}, ${counts.join(', ')}.`;
  const sheet = (recomputed: (finding: Finding) => string | Figure, withCauses: boolean) =>
    sheetOf(findings, [
      ['name', ({ name }) => name],
      ['bound', ({ bound }) => bound],
      ['reported', ({ reported }) => reported],
      ['recomputed', recomputed],
      ['verdict', ({ verdict }) => verdict],
      ['causes', ({ causes }) => (withCauses ? causes.map(({ id }) => id).join(' ') : null)],
    ]);
  return {
    json: () => result,
    cases: () => ({ noun: 'claim', list: findings.map((finding) => caseOf(finding, strict)) }),
    sheet: () => sheet(({ recomputed }) => up(recomputed), true),
    screen: (digits) => [
      { text, tone: passed ? 'answer' : 'warning' },
      { sheet: { ...sheet((finding) => recomputedText(finding, digits), false), priority: [4, 0, 2, 3, 1] } },
      { heading: 'What fails', items: failing.map((finding) => `${finding.name}: ${explanation(finding, digits)}`) },
    ],
    notes,
  };
}
