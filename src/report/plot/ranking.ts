/** A row for each model: its interval on the left, and the ranks that it may have on the right. */
import type { RankedModel, Ranking } from '../../problem/ranking-result.js';
import { grouped } from '../../problem/words.js';
import { qualifiersOf } from '../qualifiers.js';
import { endsOf, evenDecimals, mayBeBest, rankingScope, rankText } from '../ranking-view.js';
import { shorten } from '../text-width.js';
import { scoreUnitsOf, type Units } from '../units.js';
import type { Look } from '../view.js';
import { type Scale, scaleOver } from './scale.js';
import { COLOURS, element, frame, GRID, label, line, picture, TOP, ticksAcross, widthOf } from './svg.js';

const ROW = 22;
const INTERVALS_WIDTH = 340;
const RANKS_WIDTH = 200;
const NAME_LENGTH = 44;
const DIGITS = 3;

/** The two kinds of row differ in shape and weight too, so that they can be told apart in grey. */
const LEADER = { colour: COLOURS[0], fill: COLOURS[0], weight: 'bold' };
const BEATEN = { colour: '#777777', fill: '#ffffff', weight: undefined };
type Style = typeof LEADER | typeof BEATEN;

const styleOf = (model: RankedModel): Style => (mayBeBest(model) ? LEADER : BEATEN);

const FRAME_TOP = TOP + 22;
const middleOf = (row: number) => FRAME_TOP + 5 + ROW * (row + 0.5);
const bottomOf = (rows: number) => FRAME_TOP + 10 + ROW * rows;

function dot(x: number, y: number, { colour, fill }: Style): string {
  return element('circle', { cx: x, cy: y, r: 3.5, fill, stroke: colour, 'stroke-width': 1.5 });
}

/** A panel's grid, what is drawn on it, its frame and the title of its axis. */
function panel(left: number, width: number, rows: number, scale: Scale, axis: string, drawn: string[]): string[] {
  const bottom = bottomOf(rows);
  const guides = Array.from({ length: rows }, (_, row) =>
    line(left, middleOf(row), left + width, middleOf(row), GRID, { 'stroke-dasharray': '1 3' }),
  );
  return [
    ...ticksAcross(scale, (value) => left + width * scale.share(value), FRAME_TOP, bottom),
    ...guides,
    ...drawn,
    frame(left, FRAME_TOP, width, bottom - FRAME_TOP),
    label(axis, left + width / 2, bottom + 38, 'middle'),
  ];
}

function intervalsPanel(models: RankedModel[], units: Units, left: number): string[] {
  const ends = models.map((model) => endsOf(model, units).map(({ value }) => value));
  const scale = scaleOver(ends.flat(), false, 0.05);
  const toX = (value: number) => left + INTERVALS_WIDTH * scale.share(value);
  const drawn = models.flatMap((model, row) => {
    const y = middleOf(row);
    const style = styleOf(model);
    const [low, high] = ends[row].map(toX);
    const stroke = { 'stroke-width': 1.8 };
    return [
      line(low, y, high, y, style.colour, stroke),
      line(low, y - 4, low, y + 4, style.colour, stroke),
      line(high, y - 4, high, y + 4, style.colour, stroke),
      dot(toX(units.observed(model.risk).value), y, style),
    ];
  });
  return panel(left, INTERVALS_WIDTH, models.length, scale, `${units.noun}: observed (dot) and its interval`, drawn);
}

/** Each rank has a cell of the same width. Rank 1 always has a tick. */
function rankScale(count: number): Scale {
  const step = [1, 2, 5, 10, 20, 50, 100].find((size) => count / size <= 8) ?? 250;
  const ranks = [1];
  for (let rank = step; rank <= count; rank += step) if (rank > 2 || (rank === 2 && step === 1)) ranks.push(rank);
  return { ticks: ranks.map((value) => ({ value, label: String(value) })), share: (rank) => (rank - 0.5) / count };
}

function ranksPanel(models: RankedModel[], count: number, left: number): string[] {
  const scale = rankScale(count);
  const toX = (rank: number) => left + RANKS_WIDTH * scale.share(rank);
  const drawn = models.map((model, row) => {
    const { colour, fill } = styleOf(model);
    const x = toX(model.bestRank - 0.3);
    const width = toX(model.worstRank + 0.3) - x;
    return element('rect', { x, y: middleOf(row) - 5, width, height: 10, fill, stroke: colour, 'stroke-width': 1.2 });
  });
  return panel(left, RANKS_WIDTH, models.length, scale, 'possible ranks (1 is best)', drawn);
}

function textColumn(texts: string[], models: RankedModel[], x: number, anchor: 'start' | 'end'): string[] {
  return texts.map((text, row) =>
    label(text, x, middleOf(row) + 4, anchor, { 'font-weight': styleOf(models[row]).weight }),
  );
}

function key(left: number): string[] {
  const y = FRAME_TOP - 13;
  return [
    dot(left + 5, y, LEADER),
    label('may be the best', left + 14, y + 4, 'start'),
    dot(left + 135, y, BEATEN),
    label('beaten by another model', left + 144, y + 4, 'start'),
  ];
}

export function rankingSvg(ranking: Ranking, look: Look): string {
  const units = scoreUnitsOf(look, ranking);
  const count = ranking.models.length;
  const models = ranking.models.slice(0, look.top);
  const names = models.map(({ name }) => shorten(name, NAME_LENGTH));
  const textOf = evenDecimals(models, units, DIGITS);
  const intervals = models.map((model) =>
    endsOf(model, units)
      .map((end) => textOf(end).replace(/^-/, '−'))
      .join(' to '),
  );
  const ranks = models.map(rankText);
  const intervalsLeft = 24 + widthOf(names);
  const ranksLeft = intervalsLeft + INTERVALS_WIDTH + 24 + widthOf(intervals);
  const which = models.length < count ? `The first ${grouped(models.length)} of ${grouped(count)}` : grouped(count);
  const heading = {
    title: look.title ?? `${which} models ranked by ${units.noun}${qualifiersOf(ranking.read)}`,
    scope: `${rankingScope(ranking)} for all intervals and ranks at once`,
    guesses: ranking.guesses,
  };
  return picture(heading, ranksLeft + RANKS_WIDTH + 24 + widthOf(ranks), bottomOf(models.length) + 50, [
    ...key(intervalsLeft),
    ...textColumn(names, models, intervalsLeft - 8, 'end'),
    ...intervalsPanel(models, units, intervalsLeft),
    ...textColumn(intervals, models, intervalsLeft + INTERVALS_WIDTH + 8, 'start'),
    ...ranksPanel(models, count, ranksLeft),
    ...textColumn(ranks, models, ranksLeft + RANKS_WIDTH + 8, 'start'),
  ]);
}
