/** Curves and dots on two axes, each named at its end. */
import { shorten } from '../text-width.js';
import { scaleOver } from './scale.js';
import {
  COLOURS,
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
  points: [x: number, y: number][];
  dots?: boolean;
  /** One point that stands out from the curves. */
  point?: boolean;
}

/** A low panel under the chart, for differences too small to see in it: a stem from 0 at each x. */
type Strip = Pick<Series, 'points'> & { label: string };

export interface Chart extends Heading {
  /** `names` label the positions 1, 2, … */
  x: { label: string; log?: boolean; names?: string[] };
  y: { label: string; log?: boolean };
  series: Series[];
  /** The value from which a bound says nothing. It is marked if a series reaches it. */
  vacuous?: number;
  strip?: Strip;
}

const FRAME = { top: TOP, width: 480, height: 300 };
const STRIP = { gap: 14, height: 90 };
const DASHES = [undefined, '7 3', '2 3', '9 3 2 3'];
export const MOST_NAMES = 45;
const NAME_LENGTH = 22;
const LINE = 15;

/** Dashes and shapes tell series apart in grey print too. */
function mark({ name, dots, point }: Series, index: number, points: number[][], size: number): string {
  const colour = COLOURS[index % COLOURS.length];
  if (!dots && points.length > 1) {
    const path = points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
    return element('polyline', {
      points: path,
      fill: 'none',
      stroke: colour,
      'stroke-width': 1.8,
      'stroke-dasharray': DASHES[index % DASHES.length],
    });
  }
  const [[cx, cy]] = points;
  if (point)
    return (
      element('circle', { cx, cy, r: 4.5, fill: '#ffffff', stroke: INK, 'stroke-width': 2 }) +
      label(name, cx - 7, cy + 17, 'end', { stroke: '#ffffff', 'stroke-width': 4, 'paint-order': 'stroke' })
    );
  const shapes = [
    (x: number, y: number) => element('circle', { cx: x, cy: y, r: size }),
    (x: number, y: number) =>
      element('rect', { x: x - size, y: y - size, width: 2 * size, height: 2 * size, fill: 'none', stroke: colour }),
    (x: number, y: number) =>
      element('path', {
        d: `M${x.toFixed(1)} ${(y - 1.2 * size).toFixed(1)}l${1.2 * size} ${2.2 * size}h${-2.4 * size}z`,
      }),
  ];
  return element('g', { fill: colour }, points.map(([x, y]) => shapes[index % shapes.length](x, y)).join(''));
}

/** Each series' name beside its last point. Names that would overlap move apart, on a thin line from that point. */
function endLabels(series: Series[], placed: number[][][], right: number): string[] {
  const ends = placed.map((points) => points[points.length - 1]);
  const order = [...series.keys()]
    .filter((index) => !series[index].point)
    .sort((one, other) => ends[one][1] - ends[other][1]);
  const heights = order.map((index) => ends[index][1]);
  for (let i = 1; i < heights.length; i++) heights[i] = Math.max(heights[i], heights[i - 1] + LINE);
  for (let i = heights.length - 1; i >= 0; i--)
    heights[i] = Math.min(heights[i], (heights[i + 1] ?? FRAME.top + FRAME.height + LINE) - LINE);
  return order.flatMap((index, rank) => {
    const [[x, y], height, colour] = [ends[index], heights[rank], COLOURS[index % COLOURS.length]];
    const sample = (series[index].dots ? [32] : [22, 42]).map((along) => [right + along, height]);
    return [
      series[index].dots ? '' : line(x, y, right + 19, height, colour, { 'stroke-width': 0.5 }),
      mark(series[index], index, sample, 3.5),
      label(series[index].name, right + 47, height + 4, 'start'),
    ];
  });
}

function stripParts({ label: text, points }: Strip, left: number, toX: (value: number) => number) {
  const top = FRAME.top + FRAME.height + STRIP.gap;
  const scale = scaleOver([0, ...points.map(([, value]) => value)], false, 0.1);
  const toY = (value: number) => top + STRIP.height * (1 - scale.share(value));
  const ticks = scale.ticks.filter(
    (_, i, all) => all.length < 5 || (i - all.findIndex(({ value }) => value === 0)) % 2 === 0,
  );
  const thickness = Math.max(0.5, Math.min(6, (0.6 * FRAME.width) / points.length));
  return [
    ...ticks.map(({ value, label: tick }) => label(tick, left - 6, toY(value) + 4, 'end')),
    ...points.map(([x, value]) =>
      line(toX(x), toY(0), toX(x), toY(value), COLOURS[value < 0 ? 2 : 3], { 'stroke-width': thickness }),
    ),
    line(left, toY(0), left + FRAME.width, toY(0), INK),
    frame(left, top, FRAME.width, STRIP.height),
    ...text.split('\n').map((part, i) => label(part, left + FRAME.width + 16, top + 34 + 15 * i, 'start')),
  ];
}

export function chartSvg({ x, y, series: given, vacuous, strip, ...heading }: Chart): string {
  const drawable = ([across, upward]: number[]) =>
    Number.isFinite(across) && Number.isFinite(upward) && (!y.log || upward > 0);
  const series = given
    .map((entry) => ({ ...entry, points: entry.points.filter(drawable) }))
    .filter(({ points }) => points.length > 0);
  const points = series.length > 0 ? series.flatMap((entry) => entry.points) : [[1, 1]];
  const [xs, ys] = [points.map(([value]) => value), points.map(([, value]) => value)];
  const shaded = vacuous !== undefined && ys.some((value) => value >= vacuous);
  const across = x.names
    ? scaleOver([1, x.names.length], x.log, Math.max(0.03, 0.5 / x.names.length))
    : scaleOver(xs, x.log, 0.03);
  const upward = scaleOver(ys, y.log, shaded ? 0.08 : 0.04);
  const names = x.names?.map((name) => shorten(name, NAME_LENGTH));
  const left = Math.max(strip ? 72 : 0, 36 + widthOf(upward.ticks.map((tick) => tick.label)));
  const { top, width, height } = FRAME;
  const bottom = top + height + (strip ? STRIP.gap + STRIP.height : 0);
  const toX = (value: number) => left + width * across.share(value);
  const toY = (value: number) => top + height * (1 - upward.share(value));
  const below = names ? 12 + 0.85 * widthOf(names) : 20;

  const band = shaded
    ? [
        element('rect', { x: left, y: top, width, height: toY(vacuous) - top, fill: SHADE }),
        label('vacuous', left + width - 6, top + 13, 'end', { 'font-style': 'italic' }),
      ]
    : [];
  const yTicks = upward.ticks.flatMap(({ value, label: text }) => [
    line(left, toY(value), left + width, toY(value), value === 0 ? INK : GRID),
    label(text, left - 6, toY(value) + 4, 'end'),
  ]);
  const xTicks = names
    ? names.map((name, i) => upright(name, toX(i + 1) + 3, bottom + 7, 'end', { 'font-size': 10 }))
    : ticksAcross(across, toX, top, bottom);
  const placed = series.map((entry) => entry.points.map(([a, b]) => [toX(a), toY(b)]));
  const marks = series.map((entry, index) => mark(entry, index, placed[index], entry.points.length > 100 ? 1.3 : 3));
  const beside = [...series.map(({ name }) => name), ...(strip?.label.split('\n') ?? [])];
  return picture(heading, left + width + 56 + widthOf(beside), bottom + below + 32, [
    ...yTicks,
    ...xTicks,
    ...band,
    frame(left, top, width, height),
    ...marks,
    ...(strip ? stripParts(strip, left, toX) : []),
    label(x.label, left + width / 2, bottom + below + 18, 'middle'),
    upright(y.label, 18, top + height / 2, 'middle'),
    ...endLabels(series, placed, left + width),
  ]);
}
