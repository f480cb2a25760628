/** Recomputes claims, each through the command that owns its bound. */
import type { Bound } from '../bounds/bound.js';
import { boundNamed } from '../bounds/catalogue.js';
import { voteFirstOrder } from '../bounds/derandomized.js';
import { kl } from '../bounds/kl.js';
import { checkBound, checkPlan, fails } from '../engine/check.js';
import type { CheckResult, Finding } from '../problem/check-result.js';
import type { Claim } from '../problem/claim.js';
import { flag, InputError, usage, words } from '../problem/errors.js';
import { namesOf } from '../problem/fields/field.js';
import { EXAMPLES, LOSS_FILES } from '../problem/fields/reading.js';
import { VERDICTS } from '../problem/fields/tasks.js';
import { FIELDS, type FieldName, type Fields, type Settings } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { type Remark, SCHEMA_VERSION } from '../problem/result.js';
import { flagOf, givenIn, only, unanswered } from '../problem/vocabulary.js';
import { quote } from '../problem/words.js';
import { type CertifyingCommand, certifying } from './certifying.js';
import { typedIn } from './claims.js';
import { type BoundCommand, type Command, DOCUMENT_FORMATS } from './command.js';
import { holdout, occam } from './occam.js';
import { catoni, pacBayes } from './pac-bayes.js';
import { probit } from './probit.js';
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

const INPUTS = [...new Set([occam, pacBayes, catoni, probit].flatMap(({ fields }) => fields))];
/** With any of these, a claim that names no bound is no claim about a test set. */
const BEYOND_TEST_SETS = ['losses', ...INPUTS.filter((name) => !holdout.fields.includes(name))];
const OCCAM_ONLY = occam.fields.filter((name) => !pacBayes.fields.includes(name));
const READING: string[] = namesOf(LOSS_FILES, EXAMPLES);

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
  command: BoundCommand;
}

/** Puts the claim's place before an error in recomputing it. */
export function inClaim(error: unknown, { file, line, name }: Claim): unknown {
  return error instanceof InputError && file
    ? error.within({ place: { file, line, part: `claim ${quote(name)}` } })
    : error;
}

export class Checker {
  private readonly unused: Set<string>;
  private readonly findings: Finding[] = [];
  /** What was assumed in reading the claims' files. */
  private readonly notes = new Map<string, Remark>();

  /** `flags` fill in what a claim lacks. */
  constructor(
    private readonly flags: Fields,
    private readonly typedFlags: object,
    private readonly settings: Settings,
  ) {
    this.unused = new Set(givenIn(flags));
  }

  /** The command of a claim, and its bound unless that command's default is meant. */
  private ownerOf({ mentioned, saved }: Claim, stated: Fields): { command: BoundCommand; bound?: Bound } {
    const named = stated.bound === undefined ? undefined : boundNamed(stated.bound);
    const beyond = (name: string) => mentioned?.has(name) || name in stated || name in this.flags;
    if (!saved && !BEYOND_TEST_SETS.some(beyond) && (named?.command ?? 'occam') === 'occam')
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
    if (claim.saved === 'size') return { claim, command: sampleSize };
    const offered = claim.saved ? {} : unanswered(this.flags, givenIn(claim.fields));
    const stated = { ...offered, ...claim.fields };
    const { command, bound } = this.ownerOf(claim, stated);
    // How to read a file is of no use to a claim that has none.
    const usable = (name: FieldName) =>
      !READING.includes(name) || (FIELDS[name].needs?.some((other) => other in stated) ?? true);
    const filled = only(offered, command.fields.filter(usable));
    const fields: Fields = {
      ...filled,
      ...claim.fields,
      bound: bound?.id,
      ...(bound?.subject === 'vote' && { vote: true }),
    };
    // A saved probit result states its λ beside every bound.
    if (claim.saved && !bound?.plannedLambda) delete fields.lambda;
    const [computed] = Object.keys(claim.statistics ?? {});
    if (computed && fields.losses) usage(words`${computed} is computed from ${flag('losses')}.`, 'Leave it out.');
    for (const name of givenIn(filled)) this.unused.delete(name);
    const typed = { ...typedIn(only(this.typedFlags, givenIn(filled))), ...claim.typed };
    return { claim: { ...claim, fields, typed, max: claim.max ?? this.settings.max }, command };
  }

  judge({ claim, command }: Case, data: Data): void {
    const { tolerance = DEFAULT_TOLERANCE, roundedInputs = false } = this.settings;
    for (const note of data.notes ?? []) this.notes.set(note.text, note);
    this.findings.push(
      claim.saved === 'size'
        ? checkPlan(claim, sampleSize.solve(claim.fields, data))
        : checkBound(claim, (command as CertifyingCommand).problem(claim.fields, data), { tolerance, roundedInputs }),
    );
  }

  result(): CheckResult {
    const { findings, settings } = this;
    const unused = [...this.unused].map((name) => ({
      id: 'unused-flag',
      text: `${flagOf(name)} filled in nothing: each claim has its own, or no use for it.`,
    }));
    return {
      schemaVersion: SCHEMA_VERSION,
      command: 'check',
      passed: !findings.some((finding) => fails(finding, settings.strict === true)),
      claims: findings,
      notes: [...this.notes.values(), ...unused],
    };
  }
}
