import { InputError } from '../problem/errors.js';
import { quote, suggest } from '../problem/words.js';
import type { Statistic } from '../statistics/statistic.js';
import { betting } from './betting.js';
import type { Bound } from './bound.js';
import { catoni, catoniHoeffding, catoniLinear } from './catoni.js';
import { pickToLearn } from './compression.js';
import { deterministic, oneDraw, voteBrier, voteFirstOrder, voteHoldout, voteTandem } from './derandomized.js';
import { occamGaffke } from './gaffke.js';
import { kl, klAnytime, klMaurer, mcallester, pinsker, quadratic, refinedPinsker } from './kl.js';
import { occam, occamBernstein, occamBinomial, occamKl } from './occam.js';
import { splitKl, unexpectedBernstein } from './variance.js';
import { macro, occamAnytime } from './wealth.js';

/** Every bound, in the order in which tables list them. */
export const CATALOGUE: readonly Bound[] = [
  occamBinomial,
  occamGaffke,
  occamKl,
  occam,
  occamBernstein,
  occamAnytime,
  macro,
  pickToLearn,
  kl,
  klMaurer,
  klAnytime,
  quadratic,
  refinedPinsker,
  pinsker,
  mcallester,
  betting,
  splitKl,
  unexpectedBernstein,
  catoni,
  catoniLinear,
  catoniHoeffding,
  voteFirstOrder,
  voteTandem,
  voteBrier,
  voteHoldout,
  deterministic,
  oneDraw,
];

export function boundNamed(id: string): Bound {
  const bound = CATALOGUE.find((entry) => entry.id === id);
  if (bound) return bound;
  const ids = CATALOGUE.map((entry) => entry.id);
  throw new InputError('value', `${quote(id)} is no known bound.${suggest(id, ids)}`, {
    field: 'bound',
    remedy: 'pacbound explain lists them.',
  });
}

/** What these bounds need of the losses. */
export function statisticsFor(bounds: readonly Bound[]): Statistic[] {
  return [...new Set(bounds.flatMap(({ needs = [], prefers = [] }) => [...needs, ...prefers]))];
}
