/** Reads results that were saved as JSON, with every number that they state. */
import type { SavedBound, SavedPlan, SavedRanking, SavedResult, StatedGate } from '../problem/claim.js';
import { badValue, faultAt, type Place } from '../problem/errors.js';
import { FIELDS, type Fields } from '../problem/fields.js';
import type { ModelInputs, PairEvidence, RankingInputs } from '../problem/ranking-result.js';
import { cost, finite, nonNegative, number, positive, type Reader, text, toggle, whole } from '../problem/readers.js';
import type { Guess } from '../problem/result.js';
import { checkSchemaVersion } from '../problem/saved.js';
import { histogram } from '../statistics/histogram.js';
import { refuseTooManyModels } from '../statistics/loss-columns.js';
import { closedRecordOf, entryInputs, lowerEnd, wholeInputs } from './saved-inputs.js';
import { isRecord, listOf, optional, readSaved, recordOf, type Values } from './saved-shapes.js';

const name: Reader<string> = (raw) => (raw === undefined ? text(raw) : String(raw));
const maybeNumber = optional(finite);
const maybeText = optional(name);
const maybeList = <T>(read: Reader<T>) => optional(listOf(read));
const readersOf = (...names: (keyof Fields)[]) => Object.fromEntries(names.map((field) => [field, FIELDS[field].read]));

const guess = recordOf({ id: text, text, remedy: text }) as Reader<Guess>;
const gate = optional(recordOf({ limit: finite, passed: optional(toggle), verdict: maybeText }));

const IN_EVERY_RESULT = {
  budget: maybeList(recordOf({ id: text, delta: finite, splits: maybeList(recordOf({ id: text, ways: finite })) })),
  guesses: maybeList(guess),
};

const ROW = {
  id: text,
  family: maybeText,
  subject: maybeText,
  value: finite,
  vacuous: optional(toggle),
  risk: maybeNumber,
  lower: maybeNumber,
  lambda: maybeNumber,
  inverseTemperature: maybeNumber,
};

const ENTRY = { name, risk: finite, value: maybeNumber, lower: maybeNumber, inputs: optional(entryInputs) };
const pairedModel = recordOf({ risk: finite, wins: whole(0) });
const remarks = maybeList(recordOf({ id: text }));

const bound = recordOf({
  ...IN_EVERY_RESULT,
  command: maybeText,
  inputs: wholeInputs,
  certificate: recordOf({
    ...ROW,
    confidence: maybeNumber,
    accuracy: maybeNumber,
    score: maybeNumber,
    hypothesis: maybeText,
    slice: maybeText,
  }),
  parts: optional(recordOf({ risk: finite, monteCarlo: finite, complexity: finite })),
  bounds: maybeList(recordOf({ ...ROW, inputs: optional(wholeInputs) })),
  hypotheses: maybeList(recordOf({ ...ENTRY, value: finite, complexity: cost, n: optional(whole(0)) })),
  slices: maybeList(recordOf({ ...ENTRY, n: whole(0) })),
  posterior: maybeList(recordOf({ name, risk: finite, prior: nonNegative, mass: nonNegative })),
  macro: maybeNumber,
  models: optional(recordOf({ baseline: pairedModel, candidate: pairedModel })),
  examplesToTell: optional(positive),
  toPlan: optional(recordOf({ difference: finite, disagreement: finite })),
  voteRisks: optional(
    recordOf({ members: maybeNumber, tandem: maybeNumber, vote: maybeNumber, voteAtMost: maybeNumber }),
  ),
  tensors: maybeList(recordOf({ kl: cost })),
  objective: maybeNumber,
  gate,
  assumptions: remarks,
  notes: remarks,
});

const planRow = recordOf({
  id: text,
  family: maybeText,
  subject: maybeText,
  n: nonNegative,
  lambda: optional(positive),
  maxErrors: optional(nonNegative),
  power: maybeNumber,
  confidence: maybeNumber,
});

const plan = recordOf({
  ...IN_EVERY_RESULT,
  inputs: closedRecordOf<Fields>(
    readersOf('delta'),
    readersOf(
      'risk',
      'epsilon',
      'target',
      'power',
      'difference',
      'disagreement',
      'kl',
      'complexity',
      'union',
      'maxLoss',
      'lambda',
    ),
  ),
  certificate: planRow,
  bounds: maybeList(planRow),
  gate,
});

const counts = listOf(listOf(whole(0)));
const countedPairs = closedRecordOf<PairEvidence>({ wins: counts }, { defeats: counts });
const logPValue = number((value) => value <= 0 && Number.isFinite(value), 'a finite number, 0 or less');
const testedPairs = closedRecordOf<PairEvidence>({ logPValues: listOf(listOf(logPValue)) }, {});

const modelInputs = closedRecordOf<ModelInputs>(
  { name, n: whole(1), risk: finite },
  { errors: whole(0), histogram: histogram.read, lowerEnd },
);

function twoOrMore<T>(read: Reader<T>): Reader<T[]> {
  return (raw) => {
    const models = listOf(read)(raw);
    refuseTooManyModels(models.length);
    return models.length >= 2 ? models : badValue('a ranking has two or more models.');
  };
}

const ranking = recordOf({
  ...IN_EVERY_RESULT,
  inputs: closedRecordOf<RankingInputs>(
    { ...readersOf('delta'), models: twoOrMore(modelInputs) },
    {
      ...readersOf('union', 'maxLoss', 'scoreRange'),
      pairs: (raw) => (isRecord(raw) && 'logPValues' in raw ? testedPairs(raw) : countedPairs(raw)),
    },
  ),
  confidence: maybeNumber,
  models: twoOrMore(
    recordOf({
      name,
      risk: finite,
      lower: finite,
      upper: finite,
      bestRank: whole(1),
      worstRank: whole(1),
      beats: listOf(name),
    }),
  ),
});

type Origin = Pick<SavedResult, 'name' | 'file' | 'line'>;
const present = <T>(items: (T | undefined)[]) => items.filter((item) => item !== undefined);

function savedBound(raw: Values, place: Place, origin: Origin, gateOfRuns?: StatedGate): SavedBound {
  const { gate: own, assumptions = [], notes = [], ...stated } = readSaved(bound, raw, place);
  const remarkIds = [...assumptions, ...notes].map(({ id }) => id);
  return { kind: 'bound', ...origin, ...stated, gates: present([own, gateOfRuns]), remarkIds };
}

function savedPlan(raw: Values, place: Place, origin: Origin, gateOfRuns?: StatedGate): SavedPlan {
  const { gate: own, inputs, ...stated } = readSaved(plan, raw, place);
  // A plan states its gap beside its target or its difference, and takes only one of them.
  const { epsilon, ...others } = inputs;
  const goal = others.target ?? others.difference;
  const fields = goal === undefined ? inputs : others;
  return { kind: 'plan', ...origin, ...stated, fields, epsilon, gates: present([own, gateOfRuns]) };
}

function savedRanking(raw: Values, place: Place, origin: Origin): SavedRanking {
  return { kind: 'ranking', ...origin, ...readSaved(ranking, raw, place) };
}

/** The `part` of the place names a run among several. */
function savedResult(raw: unknown, place: Place, gateOfRuns?: StatedGate): SavedResult {
  const { file, line, part } = place;
  const origin = { name: part ?? file, file, line };
  if (isRecord(raw) && raw.command === 'rank') return savedRanking(raw, place, origin);
  if (!(isRecord(raw) && isRecord(raw.certificate) && isRecord(raw.inputs)))
    throw faultAt(
      { file, part },
      'format',
      'there is no certificate with its inputs, and so nothing to check.',
      'Pass the result of a bound.',
    );
  return ('n' in raw.certificate ? savedPlan : savedBound)(raw, place, origin, gateOfRuns);
}

const tableOfRuns = recordOf({ gate, guesses: IN_EVERY_RESULT.guesses });

export function savedResults(raw: Values, place: Place): SavedResult[] {
  checkSchemaVersion(raw.schemaVersion, place.file);
  if (!Array.isArray(raw.runs)) return [savedResult(raw, place)];
  const { gate: whole, guesses = [] } = readSaved(tableOfRuns, raw, place);
  // The table's gate passes only if every run does. If it failed, it answers for a run that says that it failed too.
  const passed = whole && { limit: whole.limit, passed: whole.passed || whole.verdict === 'passed' };
  const failedRun = raw.runs.findIndex((run) => run?.gate?.verdict === 'failed');
  const lastRun = raw.runs.findLastIndex((run) => run?.certificate);
  return raw.runs.flatMap((run, i) => {
    const gateOfRuns = i === (failedRun < 0 ? lastRun : failedRun) ? whole : passed;
    // A row that was kept as invalid claims nothing.
    if (isRecord(run) && 'pacbound_error' in run && !run.certificate) return [];
    const saved = savedResult(run, { ...place, part: `run ${i + 1}` }, gateOfRuns);
    return [{ ...saved, guesses: [...guesses, ...(saved.guesses ?? [])] }];
  });
}
