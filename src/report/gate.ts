/** A gate's verdicts, in words and as cases for CI. */
import type { Judgement } from '../engine/verdict.js';
import { counted, either, grouped, quote } from '../problem/words.js';
import { nameOf, type Runs, summariesOf } from './runs.js';
import type { Units } from './units.js';
import { type Case, type Cases, down, figureText, LOG_DIGITS, up } from './view.js';

export type GateVerdict = Judgement['verdict'];

export interface Limit {
  /** In the certificate's units. */
  value: number;
  /** The flag with its value. */
  typed: string;
  /** The significant digits of the typed value. A number that is compared with it is shown with no fewer. */
  digits: number;
  measures: Runs['measures'];
  /** The units of the typed value. */
  units: Units;
}

/** What a gate made of one certificate. */
export interface Ruling extends Judgement {
  certificate: number;
  slice?: string;
}

/** The rulings of one gate on all the certificates that it saw. */
export interface GateCounts {
  counts: Record<GateVerdict, number>;
  /** The ruling with the worst verdict, and among those the one with the worst certificate. */
  worst: Ruling;
}

/** What a certificate and its lower end say, in the units of a limit. */
interface Phrases {
  /** The true value is at least this good. */
  certified(upper: number): string;
  /** It is at least this bad. */
  refuted(lower: number): string;
  mayBeAsBad(upper: number): string;
  mayBeAsGood(lower: number): string;
}

function riskPhrases({ noun, higherIsBetter, bound, far }: Units, digits: number): Phrases {
  const [worstEnd, bestEnd] = [bound, far].map((end) => (value: number) => figureText(end(value), digits));
  return {
    certified: (upper) => `the ${noun} is at ${higherIsBetter ? 'least' : 'most'} ${worstEnd(upper)}`,
    refuted: (lower) => `the ${noun} is at ${higherIsBetter ? 'most' : 'least'} ${bestEnd(lower)}`,
    mayBeAsBad: (upper) => `the ${noun} may be as ${higherIsBetter ? 'low' : 'high'} as ${worstEnd(upper)}`,
    mayBeAsGood: (lower) => `it may be as ${higherIsBetter ? 'high' : 'low'} as ${bestEnd(lower)}`,
  };
}

function differencePhrases(digits: number): Phrases {
  const [least, most] = [down, up].map((round) => (gap: number) => figureText(round(Math.abs(gap)), digits));
  return {
    certified: (upper) =>
      `the candidate is ${upper < 0 ? `better by at least ${least(upper)}` : `worse by at most ${most(upper)}`}`,
    refuted: (lower) =>
      `the candidate is ${lower < 0 ? `better by at most ${most(lower)}` : `worse by at least ${least(lower)}`}`,
    mayBeAsBad: (upper) =>
      `the candidate may be ${upper < 0 ? `better by only ${least(upper)}` : `worse by ${most(upper)}`}`,
    mayBeAsGood: (lower) => `it may be ${lower < 0 ? `better by ${most(lower)}` : `worse by only ${least(lower)}`}`,
  };
}

/** `the risk is at most 0.06, which meets --fail-above 0.1` */
function reasonText({ verdict, certificate, lower }: Ruling, limit: Limit, wantedDigits: number): string {
  const { typed, measures, units } = limit;
  const against = verdict === 'passed' ? `which meets ${typed}` : `which ${typed} does not allow`;
  if (measures === 'examples') return `the plan needs ${counted(certificate, 'example')}, ${against}`;
  const digits = Math.max(wantedDigits, limit.digits);
  const phrases = measures === 'difference' ? differencePhrases(digits) : riskPhrases(units, digits);
  if (verdict === 'passed') return `${phrases.certified(certificate)}, ${against}`;
  if (lower === null) return `${phrases.mayBeAsBad(certificate)}, ${against}, and this bound has no other end`;
  if (verdict === 'failed') return `${phrases.refuted(lower)}, ${against}`;
  return `${phrases.mayBeAsBad(certificate)}, ${against}, but ${phrases.mayBeAsGood(lower)}`;
}

const OUTCOMES: Record<GateVerdict, string> = { passed: 'passed', failed: 'failed', undecided: 'is undecided' };

/** `condition` is that of a guessed direction, which turns the verdict round if it is wrong. */
export function gateText({ counts, worst }: GateCounts, limit: Limit, condition: string, digits: number): string {
  const seen = counts.passed + counts.failed + counts.undecided;
  const shares = Object.entries(counts).flatMap(([verdict, count]) =>
    count > 0 ? [`${grouped(count)} ${verdict}`] : [],
  );
  const several = seen > 1 ? `of ${counted(seen, 'row')}, ${either(shares, 'and')}. At worst, ` : '';
  const where = worst.slice === undefined || worst.verdict === 'passed' ? '' : `in the slice ${quote(worst.slice)}, `;
  return `The gate ${OUTCOMES[worst.verdict]}${condition}: ${several}${where}${reasonText(worst, limit, digits)}.`;
}

export function gateCase(name: string, ruling: Ruling, limit: Limit): Case {
  const { verdict } = ruling;
  const message = `${reasonText(ruling, limit, LOG_DIGITS)}.`;
  if (verdict === 'passed') return { name, verdict, message };
  const title = `${name} ${OUTCOMES[verdict]}`;
  // Released scripts know a gate that did not pass as over-limit, so the message is what tells its verdict.
  return { name, verdict: 'over-limit', title, level: 'error', message: `${verdict}: ${message}` };
}

export function runCases(runs: Runs, limit: Limit): Cases {
  const { file } = runs;
  function* cases(): Generator<Case> {
    let row = 0;
    for (const run of summariesOf(runs)) {
      const { line, ruling, error = '' } = run;
      row++;
      const name = nameOf(runs, run, row);
      if (ruling) yield { ...gateCase(name, ruling, limit), file, line };
      else yield { name, verdict: 'not judged', level: 'skipped', message: error, file, line };
    }
  }
  return { noun: 'run', list: { [Symbol.iterator]: cases } };
}
