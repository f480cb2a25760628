/** Makes a command of a description of which bounds it lists and which of them certifies. */
import type { Bound } from '../bounds/bound.js';
import { boundNamed, CATALOGUE, statisticsFor } from '../bounds/catalogue.js';
import { bestContender, certify, type Listing, type Problem } from '../engine/certify.js';
import { accuracyOf, scoreOf } from '../numeric/outward.js';
import { flag, type Text, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data, Hypotheses } from '../problem/problem.js';
import { distinct } from '../problem/remarks/remark.js';
import { resolve } from '../problem/resolve.js';
import {
  type Certificate,
  type Inputs,
  type Remark,
  type Remarks,
  type Result,
  SCHEMA_VERSION,
} from '../problem/result.js';
import type { Statistic } from '../statistics/statistic.js';
import { assumptionsOf } from './assumptions.js';
import { candidatesOf } from './candidates.js';
import type { BoundCommand } from './command.js';
import { notesOn } from './notes.js';

/** A problem whose contenders are still to be named. */
export type Setup = Pick<Problem, 'inputs' | 'candidates'> & { fields: Fields; data: Data };

interface Description
  extends Omit<BoundCommand<Result>, 'measures' | 'statistics' | 'solve' | 'headline' | 'picture'>,
    Partial<Pick<BoundCommand<Result>, 'measures' | 'picture'>> {
  name: Result['command'];
  /** Inputs that it fixes. */
  fixes?: Partial<Inputs>;
  /** Whether its table has the bound; or else what that would take. */
  lists(bound: Bound, fields: Fields): boolean | Text;
  listing?(bound: Bound, setup: Setup): Listing;
  /** The default certificate, or the bounds of which it is the least. */
  contenders(setup: Setup): Bound[];
  /** Statistics that its `inputs` hold although no row needs them. One takes the place of a row's of its name. */
  keeps?(fields: Fields): Statistic[];
  /** Refuses hypotheses that it cannot bound. */
  admit?(hypotheses: Hypotheses, fields: Fields): void;
  assumes(setup: Setup, bound: Bound): Remark[];
  /** Adds what is its own to a result. */
  amend?(result: Result, setup: Setup): Result;
}

export interface CertifyingCommand extends BoundCommand<Result>, Omit<Description, keyof BoundCommand> {
  name: Result['command'];
  problem(fields: Fields, data: Data): Problem;
}

/** Adds the certificate as a score, or as an accuracy or a metric, where the user spoke of one. */
function inUsersUnits(certificate: Certificate, inputs: Inputs, scored: boolean): Certificate {
  const { value } = certificate;
  const { scoreRange, difference, metric, maxLoss = 1 } = inputs;
  if (difference !== undefined) return scoreRange ? { ...certificate, score: 0 - value } : certificate;
  const isShare = scoreRange ? scoreRange[0] === 0 && scoreRange[1] === 1 : (scored || metric) && maxLoss === 1;
  return {
    ...certificate,
    ...(isShare && { accuracy: accuracyOf(value) }),
    ...(scoreRange && { score: scoreOf(value, scoreRange, -1) }),
  };
}

export function certifying(description: Description): CertifyingCommand {
  const { name, fixes, lists, listing = (bound): Listing => ({ bound }), keeps } = description;

  function rowsOf(fields: Fields): Bound[] {
    const listed = CATALOGUE.filter((bound) => lists(bound, fields) === true);
    const asked = listed.find(({ id }) => id === fields.bound);
    return asked?.alone ? [asked] : listed.filter((bound) => !bound.onRequest || bound === asked);
  }

  function statistics(fields: Fields): Statistic[] {
    const all = [...statisticsFor(rowsOf(fields)), ...(keeps?.(fields) ?? [])];
    return [...new Map(all.map((statistic) => [statistic.name, statistic])).values()];
  }

  function namedBound(id: string, setup: Setup): Bound {
    const bound = boundNamed(id);
    const listed = lists(bound, setup.fields);
    const reason = listed === true ? listing(bound, setup).unfit : listed || `belongs to the command ${bound.command}`;
    return reason ? usage(words`${flag('bound')} ${id} ${reason}.`) : bound;
  }

  function problem(fields: Fields, data: Data, said?: Remarks): Problem & Setup {
    const { hypotheses, measured } = data;
    if (hypotheses) description.admit?.(hypotheses, fields);
    const candidates = hypotheses && candidatesOf(hypotheses, fields, data, said ?? { assumptions: [], notes: [] });
    // Where n picks the rows of a fit, it is no input of the bound.
    const typed = description.fits ? { ...fields, n: undefined } : fields;
    const inputs = resolve(typed, hypotheses ? { n: hypotheses.n[0], risk: 0, ...measured } : measured);
    if (fixes) Object.assign(inputs, fixes);
    if (data.slices) inputs.slices = data.slices.names.length;
    const summed = (hypotheses ?? measured) !== undefined;
    const setup = { fields, data, inputs, candidates, summed, contenders: [] as Bound[] };
    setup.contenders = fields.bound === undefined ? description.contenders(setup) : [namedBound(fields.bound, setup)];
    return setup;
  }

  function solve(fields: Fields, data: Data): Result {
    const said: Remarks = {
      assumptions: [...(data.assumptions ?? [])],
      notes: [...(data.notes ?? [])],
      guesses: data.guesses?.slice(),
    };
    const setup = problem(fields, data, said);
    const listings = rowsOf(fields).map((bound) => listing(bound, setup));
    const { bound, numbers, lists: listed } = certify(setup, listings);
    const { inputs, certificate } = numbers;
    const own = [...description.assumes(setup, bound), ...said.assumptions];
    const result: Result = {
      schemaVersion: SCHEMA_VERSION,
      command: name,
      ...numbers,
      certificate: inUsersUnits(certificate, inputs, Boolean(data.scores || fields.accuracy)),
      ...data.details,
      assumptions: assumptionsOf(bound, inputs, fields, own, data.split),
      notes: distinct(
        ...said.notes,
        ...notesOn(numbers, fields, !data.hypotheses || data.posterior !== undefined, description.fits),
      ),
      ...(said.guesses && { guesses: distinct(...said.guesses) }),
      ...listed,
    };
    return description.amend?.(result, setup) ?? result;
  }

  return {
    picture: (result) => ({ kind: 'bars', result }),
    measures: 'risk',
    ...description,
    statistics,
    problem,
    solve,
    headline: (fields, data) => bestContender(problem(fields, data)).value,
  };
}
