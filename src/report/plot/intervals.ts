/** A row a bound or a slice: a dot at what was observed, and a line as far as its bound. */
import { shorten } from '../text-width.js';
import { type Figure, figureText } from '../view.js';
import { scaleOver } from './scale.js';
import { COLOURS, element, frame, type Heading, INK, label, line, picture, TOP, ticksAcross, widthOf } from './svg.js';

export interface Intervals extends Heading {
  axis: string;
  rows: { name: string; observed: number; bound: Figure; far?: Figure; vacuous?: boolean; strong?: boolean }[];
  certificate: Figure;
  /** The axis is of differences, so 0 is marked. */
  signed: boolean;
}

const [WIDTH, ROW, NAME_LENGTH] = [460, 22, 44];

const numberText = (figure: Figure) => figureText(figure, 4).replace(/^-/, '−');

function rowText({ bound, far, vacuous }: Intervals['rows'][number]): string {
  const ends = far ? [far, bound].sort((one, other) => one.value - other.value) : [bound];
  return vacuous && !far ? 'vacuous' : ends.map(numberText).join(' to ');
}

export function intervalsSvg({ axis, rows, certificate, signed, ...heading }: Intervals): string {
  const names = rows.map(({ name }) => shorten(name, NAME_LENGTH));
  const left = 24 + widthOf(names);
  const ends = rows.flatMap(({ observed, bound, far }) => [observed, bound.value, far?.value ?? observed]);
  const scale = scaleOver([...ends, certificate.value, ...(signed ? [0] : [])], false, 0.06);
  const toX = (value: number) => left + WIDTH * scale.share(value);
  const top = TOP + 14;
  const bottom = top + ROW * rows.length + 12;
  const drawn = rows.flatMap((row, index) => {
    const { observed, bound, far, strong } = row;
    const y = top + 6 + ROW * (index + 0.5);
    const weight = strong ? { 'font-weight': 'bold' } : {};
    const stroke = { 'stroke-width': 2 };
    return [
      label(names[index], left - 8, y + 4, 'end', weight),
      line(toX(far?.value ?? observed), y, toX(bound.value), y, COLOURS[0], stroke),
      ...(far ? [far, bound] : [bound]).map(({ value }) =>
        line(toX(value), y - 5, toX(value), y + 5, COLOURS[0], stroke),
      ),
      element('circle', { cx: toX(observed), cy: y, r: 3.5 }),
      label(rowText(row), left + WIDTH + 8, y + 4, 'start', weight),
    ];
  });
  const [x, toLeft] = [toX(certificate.value), scale.share(certificate.value) > 0.5];
  const uprights = [
    ...(signed ? [line(toX(0), top, toX(0), bottom, INK)] : []),
    line(x, TOP - 2, x, bottom, COLOURS[1], { 'stroke-width': 1.5, 'stroke-dasharray': '5 3' }),
    label(`certificate: ${numberText(certificate)}`, x + (toLeft ? -5 : 5), TOP + 8, toLeft ? 'end' : 'start', {
      fill: COLOURS[1],
    }),
  ];
  return picture(heading, left + WIDTH + 20 + widthOf(rows.map(rowText)), bottom + 50, [
    ...ticksAcross(scale, toX, top, bottom),
    ...uprights,
    ...drawn,
    frame(left, top, WIDTH, bottom - top),
    label(`${axis}: observed (dot) and its bound`, left + WIDTH / 2, bottom + 38, 'middle'),
  ]);
}
