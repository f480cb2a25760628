/** Draws curves and dots on two axes. Each series is named to the right of the frame, where a name hides nothing. */
import { shorten } from '../text-width.js';
import { colourOf, curve, type Point, type Style, seriesMarks } from './marks.js';
import { type Scale, scaleOver } from './scale.js';
import {
  element,
  frame,
  GRID,
  type Heading,
  INK,
  label,
  line,
  picture,
  SHADE,
  TOP,
  ticksAcross,
  upright,
  widthOf,
} from './svg.js';

export interface Series {
  name: string;
  points: Point[];
  /** The default is a curve. */
  style?: Style;
}

export interface Chart extends Heading {
  /** `names` label the positions 1, 2, … */
  x: { label: string; log?: boolean; names?: string[] };
  y: { label: string; log?: boolean };
  series: Series[];
  /** The value from which a bound says nothing. It is shaded if a series reaches it. */
  vacuous?: number;
  /** A series with a scale of its own, in a low panel under the chart. Its name may have several lines. */
  strip?: Series;
}

const WIDTH = 480;
const HEIGHT = 300;
const STRIP = { top: TOP + HEIGHT + 14, height: 90, leastMargin: 72 };
export const MOST_NAMES = 45;
const NAME_LENGTH = 22;
const LINE_HEIGHT = 15;

type ToPixel = (value: number) => number;

/** Moves heights, which are in ascending order, until they are a line apart and none is below the frame. */
function spreadOut(wanted: number[]): number[] {
  const heights = [...wanted];
  for (let i = 1; i < heights.length; i++) heights[i] = Math.max(heights[i], heights[i - 1] + LINE_HEIGHT);
  let lowest = TOP + HEIGHT;
  for (let i = heights.length - 1; i >= 0; i--) {
    heights[i] = Math.min(heights[i], lowest);
    lowest = heights[i] - LINE_HEIGHT;
  }
  return heights;
}

/** Each series' name and a sample of its marks, level with its last point. A thin line leads there from a curve. */
function legend(placed: Required<Series>[], right: number): string[] {
  const entries = placed
    .map((series, index) => ({ ...series, index, end: series.points[series.points.length - 1] }))
    .sort((one, other) => one.end[1] - other.end[1]);
  const heights = spreadOut(entries.map(({ end }) => end[1]));
  return entries.flatMap(({ name, style, index, end }, position) => {
    const y = heights[position];
    const text = label(name, right + 47, y + 4, 'start');
    if (style !== 'curve') return [seriesMarks(style, index, [[right + 32, y]], 3.5), text];
    const sample = [22, 42].map((offset): Point => [right + offset, y]);
    return [
      line(...end, right + 19, y, colourOf(index), { 'stroke-width': 0.5 }),
      seriesMarks(style, index, sample, 3.5),
      text,
    ];
  });
}

/** A strip is low, so of many ticks it keeps every second one, counting from 0. */
function sparseTicks({ ticks }: Scale): Scale['ticks'] {
  const zero = ticks.findIndex(({ value }) => value === 0);
  return ticks.length < 5 ? ticks : ticks.filter((_, index) => (index - zero) % 2 === 0);
}

/** In a strip, dots are drawn as stems from 0, so that their sign can be seen. */
function stripParts({ name, points, style }: Series, left: number, toX: ToPixel): string[] {
  const { top, height } = STRIP;
  const finite = points.filter((point) => point.every(Number.isFinite));
  const scale = scaleOver([0, ...finite.map(([, value]) => value)], false, 0.1);
  const toY = (value: number) => top + height * (1 - scale.share(value));
  const thickness = Math.max(0.5, Math.min(6, (0.6 * WIDTH) / finite.length));
  const stem = ([x, value]: Point) =>
    line(toX(x), toY(0), toX(x), toY(value), colourOf(value < 0 ? 2 : 3), { 'stroke-width': thickness });
  const placed = finite.map(([x, value]): Point => [toX(x), toY(value)]);
  return [
    ...sparseTicks(scale).map((tick) => label(tick.label, left - 6, toY(tick.value) + 4, 'end')),
    ...(style === 'dots' || finite.length === 1 ? finite.map(stem) : [curve(placed, INK)]),
    line(left, toY(0), left + WIDTH, toY(0), INK),
    frame(left, top, WIDTH, height),
    ...name.split('\n').map((text, row) => label(text, left + WIDTH + 16, top + 34 + LINE_HEIGHT * row, 'start')),
  ];
}

/** The series without the points that the axes cannot show, and without any series that is left empty. */
function drawableSeries({ series, y }: Chart): Series[] {
  const isDrawable = (point: Point) => point.every(Number.isFinite) && (!y.log || point[1] > 0);
  return series
    .map((entry) => ({ ...entry, points: entry.points.filter(isDrawable) }))
    .filter(({ points }) => points.length > 0);
}

function vacuousBand(left: number, lowerEdge: number): string[] {
  return [
    element('rect', { x: left, y: TOP, width: WIDTH, height: lowerEdge - TOP, fill: SHADE }),
    label('vacuous', left + WIDTH - 6, TOP + 13, 'end', { 'font-style': 'italic' }),
  ];
}

export function chartSvg(chart: Chart): string {
  const { x, y, vacuous, strip } = chart;
  const series = drawableSeries(chart);
  const points = series.length > 0 ? series.flatMap((entry) => entry.points) : [[1, 1]];
  const xValues = points.map(([value]) => value);
  const yValues = points.map(([, value]) => value);
  const reachesVacuous = vacuous !== undefined && yValues.some((value) => value >= vacuous);
  const xScale = x.names
    ? scaleOver([1, x.names.length], x.log, Math.max(0.03, 0.5 / x.names.length))
    : scaleOver(xValues, x.log, 0.03);
  const yScale = scaleOver(yValues, y.log, reachesVacuous ? 0.08 : 0.04);

  const names = x.names?.map((name) => shorten(name, NAME_LENGTH));
  const left = Math.max(strip ? STRIP.leastMargin : 0, 36 + widthOf(yScale.ticks.map((tick) => tick.label)));
  const bottom = strip ? STRIP.top + STRIP.height : TOP + HEIGHT;
  const tickRoom = names ? 12 + 0.85 * widthOf(names) : 20;
  const toX = (value: number) => left + WIDTH * xScale.share(value);
  const toY = (value: number) => TOP + HEIGHT * (1 - yScale.share(value));

  const yTicks = yScale.ticks.flatMap((tick) => [
    line(left, toY(tick.value), left + WIDTH, toY(tick.value), tick.value === 0 ? INK : GRID),
    label(tick.label, left - 6, toY(tick.value) + 4, 'end'),
  ]);
  const xTicks = names
    ? names.map((name, index) => upright(name, toX(index + 1) + 3, bottom + 7, 'end', { 'font-size': 10 }))
    : ticksAcross(xScale, toX, TOP, bottom);
  const placed = series.map(({ name, style = 'curve', points }) => ({
    name,
    style,
    points: points.map((point): Point => [toX(point[0]), toY(point[1])]),
  }));
  const legendTexts = [...series.map(({ name }) => name), ...(strip?.name.split('\n') ?? [])];
  return picture(chart, left + WIDTH + 56 + widthOf(legendTexts), bottom + tickRoom + 32, [
    ...yTicks,
    ...xTicks,
    ...(reachesVacuous ? vacuousBand(left, toY(vacuous)) : []),
    frame(left, TOP, WIDTH, HEIGHT),
    ...placed.map(({ style, points }, index) => seriesMarks(style, index, points, points.length > 200 ? 1.3 : 3)),
    ...(strip ? stripParts(strip, left, toX) : []),
    label(x.label, left + WIDTH / 2, bottom + tickRoom + 18, 'middle'),
    upright(y.label, 18, TOP + HEIGHT / 2, 'middle'),
    ...legend(placed, left + WIDTH),
  ]);
}
