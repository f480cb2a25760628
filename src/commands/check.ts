/** Recomputes claims, each through the command that owns its bound. */
import type { Bound } from '../bounds/bound.js';
import { boundNamed } from '../bounds/catalogue.js';
import { voteFirstOrder } from '../bounds/derandomized.js';
import { kl } from '../bounds/kl.js';
import { checkClaim, checkSavedBound, fails, type Leniency } from '../engine/check.js';
import { checkPlan } from '../engine/check-plan.js';
import { checkRanking } from '../engine/check-ranking.js';
import { typedDifference } from '../numeric/decimal.js';
import type { CheckResult, Finding } from '../problem/check-result.js';
import type { Claim, SavedPlan, SavedResult } from '../problem/claim.js';
import { flag, InputError, lacking, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { EXAMPLES, LOSS_FILES, passRuleOf, SCORE_RANGE } from '../problem/fields/reading.js';
import { VERDICTS } from '../problem/fields/tasks.js';
import { FIELDS, type FieldName, type Fields, type Settings } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { unusedFlag } from '../problem/remarks/claims.js';
import { refuseGuesses } from '../problem/remarks/remark.js';
import { type Guess, type Remark, SCHEMA_VERSION } from '../problem/result.js';
import { givenIn, impliedBy, only, unanswered } from '../problem/vocabulary.js';
import { quote } from '../problem/words.js';
import { type CertifyingCommand, certifying } from './certifying.js';
import { typedIn } from './claims.js';
import { type Command, DOCUMENT_FORMATS } from './command.js';
import { holdout, occam } from './occam.js';
import { catoni, pacBayes } from './pac-bayes.js';
import { probit } from './probit.js';
import { checkRequest } from './request.js';
import { sampleSize } from './sample-size.js';

const DEFAULT_TOLERANCE = 1e-5;

/** Without its data, a bound of `probit` has the inputs of `pac-bayes`. */
const probitFromNumbers = certifying({
  ...probit,
  fields: pacBayes.fields,
  required: pacBayes.required,
  fits: undefined,
});
const OWNERS = { occam, 'pac-bayes': pacBayes, catoni, probit: probitFromNumbers };

const INPUTS = [...new Set([holdout, occam, pacBayes, catoni, probit].flatMap(({ fields }) => fields))];
/** With any of these, a claim that names no bound is no claim about a test set. */
const BEYOND_TEST_SETS = INPUTS.filter((name) => !holdout.fields.includes(name));
const TEST_SETS_ONLY = holdout.fields.filter((name) => ![occam, pacBayes].some(({ fields }) => fields.includes(name)));
const OCCAM_ONLY = occam.fields.filter((name) => !pacBayes.fields.includes(name));
const READING: string[] = namesOf(LOSS_FILES, EXAMPLES, SCORE_RANGE);

export const check: Command = {
  name: 'check',
  summary: 'Recompute reported bounds, and say why one falls short',
  question: 'Is this reported bound right?',
  examples: ['--n 1000 --risk 0.1 --kl 5 --reported 0.1521', 'fixtures/claims.csv --format junit'],
  words: '[claims...]',
  fields: INPUTS,
  settings: namesOf(VERDICTS),
  report: 'check',
  formats: [...DOCUMENT_FORMATS, 'junit', 'github'],
};

/** A claim, with the command that recomputes it and the fields that flags have completed. */
interface Case {
  claim: Claim;
  command: CertifyingCommand;
}

/** Puts the claim's place before an error in recomputing it. */
export function inClaim(error: unknown, { file, line, name }: Claim | SavedResult): unknown {
  return error instanceof InputError && file
    ? error.within({ place: { file, line, part: `claim ${quote(name)}` } })
    : error;
}

/** The values that these fields give to others, as a range of scores gives the largest loss. */
function impliedByAll(fields: Fields): Fields {
  return Object.fromEntries(givenIn(fields).flatMap((name) => impliedBy(name, fields[name])));
}

/** A claimed score, as a bound on how far the score is below the top of its range. */
function reportedLoss({ reported, reportedScore }: Claim, { scoreRange }: Fields): number {
  if (reportedScore === undefined) return reported;
  if (!scoreRange) lacking(words`reported-score needs ${flag('scoreRange')}.`);
  const [low, high] = scoreRange;
  if (reportedScore < low || reportedScore > high)
    usage(`The reported score, ${reportedScore}, is outside ${low}..${high}.`);
  return typedDifference(high, reportedScore);
}

function checkSavedPlan(saved: SavedPlan): Finding {
  const { lambda, ...inputs } = saved.fields;
  const bound = boundNamed(saved.certificate.id);
  // A plan for a comparison has no choice of bound.
  const fields = { ...inputs, ...(!inputs.difference && { bound: bound.id }), ...(bound.plannedLambda && { lambda }) };
  checkRequest(sampleSize, fields);
  return checkPlan(saved, sampleSize.solve(fields, {}));
}

export class Checker {
  private readonly flags: Fields;
  private readonly noGuess: boolean | undefined;
  private readonly leniency: Leniency;
  private readonly unused: Set<string>;
  private readonly findings: Finding[] = [];
  /** What was noted and guessed in reading the claims' files, each by its text. */
  private readonly notes = new Map<string, Remark>();
  private readonly guesses = new Map<string, Guess>();

  /** `flags` fill in what a claim lacks. */
  constructor(
    { noGuess, ...flags }: Fields,
    private readonly typedFlags: object,
    private readonly settings: Settings,
  ) {
    const { tolerance = DEFAULT_TOLERANCE, roundedInputs = false } = settings;
    // What a flag implies goes only to the claims that take that flag.
    const implied = impliedByAll(flags);
    this.flags = only(
      flags,
      givenIn(flags).filter((name) => name in typedFlags || !(name in implied)),
    );
    this.noGuess = noGuess;
    this.leniency = { tolerance, roundedInputs };
    this.unused = new Set(givenIn(this.flags));
  }

  private isAboutTestSet({ mentioned, fields }: Claim, stated: Fields): boolean {
    if (TEST_SETS_ONLY.some((name) => name in fields)) return true;
    const occurs = (name: string) => mentioned?.has(name) || name in stated || name in this.flags;
    if (BEYOND_TEST_SETS.some(occurs)) return false;
    // Losses may be those of several hypotheses, unless a flag says that they are a test set's.
    return (
      !occurs('losses') || passRuleOf(stated.repeats) !== undefined || TEST_SETS_ONLY.some((name) => name in stated)
    );
  }

  /** The command of a claim, and its bound unless that command's default is meant. */
  private ownerOf(claim: Claim, stated: Fields): { command: CertifyingCommand; bound?: Bound } {
    const named = stated.bound === undefined ? undefined : boundNamed(stated.bound);
    if ((named?.command ?? 'occam') === 'occam' && this.isAboutTestSet(claim, stated))
      return { command: holdout, bound: named };
    const complexity = named ? undefined : OCCAM_ONLY.find((name) => name in stated && !(name in this.flags));
    if (complexity)
      usage(
        words`${flag(complexity)} is for an Occam bound, and a claim that names no bound is about kl.`,
        words`Name one with ${flag('bound')}, such as occam-kl.`,
      );
    const bound = named ?? (stated.vote ? voteFirstOrder : kl);
    return { command: stated.data === undefined ? OWNERS[bound.command] : probit, bound };
  }

  complete(claim: Claim): Case {
    const offered = unanswered(this.flags, givenIn(claim.fields));
    const stated = { ...impliedByAll(offered), ...offered, ...claim.fields };
    const { command, bound } = this.ownerOf(claim, stated);
    // How to read a file is of no use to a claim that has none.
    const usable = (name: FieldName) =>
      !READING.includes(name) || (FIELDS[name].needs?.some((other) => other in stated) ?? true);
    const filled = only(offered, command.fields.filter(usable));
    const fields: Fields = {
      ...impliedByAll(filled),
      ...filled,
      ...claim.fields,
      bound: bound?.id,
      ...(bound?.subject === 'vote' && { vote: true }),
    };
    const [computed] = Object.keys(claim.statistics ?? {});
    if (computed && fields.losses) usage(words`${computed} is computed from ${flag('losses')}.`, 'Leave it out.');
    for (const name of givenIn(filled)) this.unused.delete(name);
    const typed = { ...typedIn(only(this.typedFlags, givenIn(filled))), ...claim.typed };
    const reported = reportedLoss(claim, fields);
    return { claim: { ...claim, reported, fields, typed, max: claim.max ?? this.settings.max }, command };
  }

  /** Keeps what reading a file noted and guessed. Under `--no-guess` a guess ends the check. */
  hear({ notes = [], guesses = [] }: Pick<Data, 'notes' | 'guesses'>, noGuess = this.noGuess): void {
    refuseGuesses(guesses, noGuess);
    for (const note of notes) this.notes.set(note.text, note);
    for (const guess of guesses) this.guesses.set(guess.text, guess);
  }

  judge({ claim, command }: Case, data: Data): void {
    this.hear(data);
    const { finding, guess } = checkClaim(claim, command.problem(claim.fields, data), this.leniency);
    if (guess) this.hear({ guesses: [guess] }, this.noGuess || claim.fields.noGuess);
    this.findings.push(finding);
  }

  judgeSaved(saved: SavedResult): void {
    this.hear(saved);
    if (saved.kind === 'ranking') this.findings.push(checkRanking(saved));
    else if (saved.kind === 'plan') this.findings.push(checkSavedPlan(saved));
    else this.findings.push(checkSavedBound(saved, this.settings.max, this.leniency));
  }

  result(): CheckResult {
    const { findings, settings } = this;
    return {
      schemaVersion: SCHEMA_VERSION,
      command: 'check',
      passed: !findings.some((finding) => fails(finding, settings.strict === true)),
      claims: findings,
      notes: [...this.notes.values(), ...[...this.unused].map((name) => unusedFlag(name))],
      guesses: [...this.guesses.values()],
    };
  }
}
