/** A ranking: which models may be the best, then each model's interval and range of ranks. */
import Big from 'big.js';
import type { RankedModel, Ranking } from '../problem/ranking-result.js';
import { counted, either, grouped, quote } from '../problem/words.js';
import { qualifiersOf } from './qualifiers.js';
import { probability, readingBlocks, scopeOf } from './sentences.js';
import { scoreUnitsOf, type Units } from './units.js';
import {
  aside,
  type Block,
  type Column,
  type Figure,
  type Look,
  type Sheet,
  type SheetCell,
  sheetOf,
  type View,
} from './view.js';

/** The first sentence names this many models at most. */
const MOST_NAMED = 8;

export const mayBeBest = ({ bestRank }: RankedModel) => bestRank === 1;

const confidenceText = ({ inputs }: Ranking) => probability([{ id: 'bound', delta: inputs.delta }]);

export function rankingScope(ranking: Ranking): string {
  const sizes = ranking.inputs.models.map(({ n }) => n);
  return scopeOf([Math.min(...sizes), Math.max(...sizes)], confidenceText(ranking));
}

/** `3`, or `1 to 5`. */
export function rankText({ bestRank, worstRank }: RankedModel): string {
  return bestRank === worstRank ? String(bestRank) : `${bestRank} to ${worstRank}`;
}

/** The ends of a model's interval in the user's units, with the smaller first. */
export function endsOf({ lower, upper }: RankedModel, units: Units): [Figure, Figure] {
  return units.higherIsBetter ? [units.bound(upper), units.far(lower)] : [units.far(lower), units.bound(upper)];
}

/**
 * Gives every figure the same number of decimals, so that a column can be read down. The largest end keeps `digits`
 * significant digits, and each figure rounds in its own direction.
 */
export function evenDecimals(models: RankedModel[], units: Units, digits: number): (figure: Figure) => string {
  const largest = Math.max(...models.flatMap((model) => endsOf(model, units).map(({ value }) => Math.abs(value))));
  const decimals = Math.max(0, digits - Math.ceil(Math.log10(largest || 1)));
  return ({ value, round }) => {
    // To big.js, "up" means away from zero, which for a negative number is down.
    const goesAwayFromZero = value > 0 ? round === 'up' : round === 'down';
    const directed = goesAwayFromZero ? Big.roundUp : Big.roundDown;
    return new Big(value).round(decimals, round === 'nearest' ? Big.roundHalfUp : directed).toFixed(decimals);
  };
}

function answer(ranking: Ranking, units: Units): Block {
  const { models, read } = ranking;
  const leaders = models.filter(mayBeBest).map(({ name }) => quote(name));
  const extreme = `the ${units.higherIsBetter ? 'highest' : 'lowest'} ${units.noun}${qualifiersOf(read)}`;
  const confidence = confidenceText(ranking);
  if (leaders.length === models.length) {
    const any = models.length === 2 ? 'Either' : 'Any';
    const text = `${any} of the ${grouped(models.length)} models may be the best: at a confidence of ${confidence}, these examples cannot tell which has ${extreme}.`;
    return { text, tone: 'answer' };
  }
  const unnamed = leaders.length - MOST_NAMED;
  const named = unnamed > 1 ? [...leaders.slice(0, MOST_NAMED), `one of ${grouped(unnamed)} more`] : leaders;
  const among = leaders.length > 2 ? `one of these ${grouped(leaders.length)}: ` : '';
  const text = `With probability at least ${confidence}, the best of the ${grouped(models.length)} models, with ${extreme}, is ${among}${either(named)}.`;
  return { text, tone: 'answer' };
}

function intervalColumns(units: Units, cellOf: (figure: Figure) => SheetCell): Column<RankedModel>[] {
  return [
    ['model', ({ name }) => name],
    [units.noun, ({ risk }) => cellOf(units.observed(risk))],
    ['at least', (model) => cellOf(endsOf(model, units)[0])],
    ['at most', (model) => cellOf(endsOf(model, units)[1])],
  ];
}

function sheetForReaders(models: RankedModel[], units: Units, digits: number): Sheet {
  const intervals = intervalColumns(units, evenDecimals(models, units, digits));
  return sheetOf(models, [['rank', rankText], ...intervals, ['beats', ({ beats }) => beats.length]]);
}

function sheetAsData(models: RankedModel[], units: Units): Sheet {
  return sheetOf(models, [
    ...intervalColumns(units, (figure) => figure),
    ['best rank', ({ bestRank }) => bestRank],
    ['worst rank', ({ worstRank }) => worstRank],
    ['beats', ({ beats }) => beats.length],
  ]);
}

function legend({ inputs }: Ranking, { noun }: Units): string {
  const pairs = inputs.pairs
    ? ' Pairs are compared example by example, so one can beat another although their intervals overlap.'
    : '';
  return `Each model's true ${noun} and true rank lie in the ranges shown, all at once. "beats" counts the models that it is shown to be better than.${pairs}`;
}

export function rankingView(ranking: Ranking, look: Look): View {
  const { models, reading } = ranking;
  const units = scoreUnitsOf(look, ranking);
  const shown = models.slice(0, look.top);
  const hidden = models.length - shown.length;
  const blocks = (digits: number): Block[] => [
    answer(ranking, units),
    ...readingBlocks(reading),
    { sheet: sheetForReaders(shown, units, digits) },
    ...(hidden > 0 ? [aside(`${counted(hidden, 'more model')} ranked but not listed.`)] : []),
    { text: legend(ranking, units), tone: 'aside' },
  ];
  return {
    json: () => ranking,
    sheet: () => sheetAsData(shown, units),
    screen: blocks,
    pullRequest: blocks,
    scope: rankingScope(ranking),
    reading,
    guesses: ranking.guesses,
    assumptions: ranking.assumptions,
    notes: ranking.notes,
  };
}
