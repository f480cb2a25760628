/**
 * Which steps go together. Two valid steps can make an invalid bound, so each use of losses lists the steps that it is
 * valid with. A new step is refused by every use until it is listed there, and a new use starts with no step.
 */
import { flag, type Text, usage, words } from '../problem/errors.js';
import type { FieldName, Fields } from '../problem/fields.js';

interface Step {
  isTaken(fields: Fields): boolean;
  /** The flag that asks for it, as the user typed it. */
  typed(fields: Fields): Text;
}

const byFlag = (name: FieldName & keyof Fields): Step => ({
  isTaken: (fields) => fields[name] !== undefined,
  typed: () => flag(name),
});

const byValue = (name: 'repeats' | 'lossFunction', value: RegExp): Step => ({
  isTaken: (fields) => value.test(fields[name] ?? ''),
  typed: (fields) => words`${flag(name)} ${fields[name] as string}`,
});

/** Everything that can happen to the losses between a file and a bound. */
export const STEPS = {
  independent: byValue('repeats', /^independent$/),
  mean: byValue('repeats', /^mean$/),
  best: byValue('repeats', /^best$/),
  worst: byValue('repeats', /^worst$/),
  anyOfK: byValue('repeats', /^pass@/),
  allOfK: byValue('repeats', /^pass\^/),
  distance: byValue('lossFunction', /^(absolute|squared)$/),
  topClass: byValue('lossFunction', /^top-1$/),
  missing: byFlag('missing'),
  clip: byFlag('clip'),
  values: byFlag('values'),
  where: byFlag('where'),
  shards: byFlag('shards'),
  scoreRange: byFlag('scoreRange'),
  metric: byFlag('metric'),
  by: byFlag('by'),
  macro: byFlag('macro'),
  subsample: byFlag('subsample'),
} satisfies Record<string, Step>;

type StepName = keyof typeof STEPS;

interface Use extends Step {
  allows: StepName[];
  /** Why it takes no other step. */
  because: string;
  remedy?: Text;
}

/** These change a cell, or pick or add rows, without looking at any other row's loss. */
const ROW_BY_ROW: StepName[] = ['independent', 'clip', 'values', 'where', 'shards'];
const COMPUTED_LOSSES: StepName[] = ['distance', 'topClass', 'scoreRange'];
const MERGED_REPEATS: StepName[] = ['mean', 'best', 'worst', 'anyOfK', 'allOfK'];

const votesByLabel = ({ bound, label }: Fields) =>
  bound === 'vote-brier' || (bound === 'vote-holdout' && label !== undefined);

export const USES = {
  vote: {
    ...byFlag('vote'),
    allows: [...ROW_BY_ROW, ...COMPUTED_LOSSES, 'missing', 'worst'],
    because: 'it hides how often the members err on the same row',
    remedy: words`Pass ${flag('repeats')} worst or independent.`,
  },
  voteByLabel: {
    isTaken: votesByLabel,
    typed: ({ bound }) => words`${flag('bound')} ${bound as string}`,
    allows: [...ROW_BY_ROW, ...COMPUTED_LOSSES, 'missing'],
    because: 'each member must predict one class for each example',
    remedy: words`Keep one row for each example, or pass ${flag('repeats')} independent.`,
  },
  outOfBag: {
    ...byFlag('outOfBag'),
    allows: ['clip', 'values', 'where', 'shards', ...COMPUTED_LOSSES],
    because: 'a missing cell marks an example that trained the member',
  },
  freshDraws: {
    ...byFlag('freshDraws'),
    allows: [...ROW_BY_ROW, ...COMPUTED_LOSSES, 'missing', 'mean'],
    because: 'each row has draws of its own, so one loss would mix several networks',
    remedy: words`Pass ${flag('repeats')} mean.`,
  },
  drawRisks: {
    ...byFlag('drawRisks'),
    allows: [...ROW_BY_ROW, 'missing', 'mean'],
    because: 'it would pick among the draws',
    remedy: words`If each row is a draw of its own, pass ${flag('repeats')} independent.`,
  },
  anytime: {
    isTaken: ({ bound }) => bound === 'occam-anytime',
    typed: ({ anytime }) => (anytime ? flag('anytime') : words`${flag('bound')} occam-anytime`),
    allows: [...ROW_BY_ROW, ...COMPUTED_LOSSES, ...MERGED_REPEATS, 'missing', 'metric', 'subsample'],
    because: 'the number of slices grows between looks',
    remedy: words`Fix the slices beforehand, bound each with ${flag('where')}, and pass their number as ${flag('union')}.`,
  },
  macro: {
    ...byFlag('macro'),
    allows: [...ROW_BY_ROW, ...COMPUTED_LOSSES, ...MERGED_REPEATS, 'missing', 'by', 'macro'],
    because: 'its bound is on a mean of losses, and that metric is a ratio of counts',
    remedy: words`Leave ${flag('macro')} out to bound each slice.`,
  },
  metric: {
    ...byFlag('metric'),
    allows: [...ROW_BY_ROW, 'by', 'metric'],
    because: 'it counts one predicted class for each example',
    remedy: 'Give each example one row, with a label and a prediction.',
  },
  compression: {
    ...byFlag('compressionSet'),
    allows: [],
    because: 'the errors must be counted on all the examples outside the set',
  },
} satisfies Record<string, Use>;

/** Refuses a step that one of the uses does not list. */
export function checkSteps(fields: Fields): void {
  const taken = (Object.keys(STEPS) as StepName[]).filter((name) => STEPS[name].isTaken(fields));
  for (const use of Object.values<Use>(USES)) {
    const unlisted = use.isTaken(fields) && taken.find((name) => !use.allows.includes(name));
    if (unlisted)
      usage(
        words`${STEPS[unlisted].typed(fields)} cannot go with ${use.typed(fields)}: ${use.because}.`,
        use.remedy ?? 'Leave one of them out.',
      );
  }
}
