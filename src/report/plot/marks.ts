/** How a series is drawn. Dashes and shapes tell series apart in grey print too. */
import { COLOURS, element, INK } from './svg.js';

export type Point = [x: number, y: number];

/** A ring is one point that stands out from the curves. */
export type Style = 'curve' | 'dots' | 'ring';

const DASHES = [undefined, '7 3', '2 3', '9 3 2 3', '14 4'];

const SHAPES: ((point: Point, size: number, colour: string) => string)[] = [
  ([x, y], size) => element('circle', { cx: x, cy: y, r: size }),
  ([x, y], size, colour) =>
    element('rect', { x: x - size, y: y - size, width: 2 * size, height: 2 * size, fill: 'none', stroke: colour }),
  ([x, y], size) =>
    element('path', {
      d: `M${x.toFixed(1)} ${(y - 1.2 * size).toFixed(1)}l${(1.2 * size).toFixed(1)} ${(2.2 * size).toFixed(1)}h${(-2.4 * size).toFixed(1)}z`,
    }),
];

export const colourOf = (index: number) => COLOURS[index % COLOURS.length];

export function curve(points: Point[], colour: string, dashes?: string): string {
  return element('polyline', {
    points: points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' '),
    fill: 'none',
    stroke: colour,
    'stroke-width': 1.8,
    'stroke-dasharray': dashes,
  });
}

/** The marks of the series at `index`, whose points are already in pixels. A curve of one point is drawn as a dot. */
export function seriesMarks(style: Style, index: number, points: Point[], size: number): string {
  const colour = colourOf(index);
  if (style === 'curve' && points.length > 1) return curve(points, colour, DASHES[index % DASHES.length]);
  if (style === 'ring') {
    const [[cx, cy]] = points;
    return element('circle', { cx, cy, r: 4.5, fill: 'none', stroke: INK, 'stroke-width': 2 });
  }
  const shape = SHAPES[index % SHAPES.length];
  return element('g', { fill: colour }, points.map((point) => shape(point, size, colour)).join(''));
}
