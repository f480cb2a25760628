/** Draws a row for each bound or slice: a dot at what was observed, and a line as far as its bound. */
import { shorten } from '../text-width.js';
import { type Figure, figureText } from '../view.js';
import { scaleOver } from './scale.js';
import { COLOURS, element, frame, type Heading, INK, label, line, picture, TOP, ticksAcross, widthOf } from './svg.js';

export interface IntervalRow {
  name: string;
  observed: number;
  /** A row with no bound is a dot alone. */
  bound?: Figure;
  /** The other end, where the bound is two-sided. */
  far?: Figure;
  vacuous?: boolean;
  bold?: boolean;
}

export interface Intervals extends Heading {
  axis: string;
  rows: IntervalRow[];
  certificate: Figure;
  marksZero: boolean;
}

const WIDTH = 460;
const ROW_HEIGHT = 22;
const NAME_LENGTH = 44;
/** Bold text is this much wider. */
const BOLD_STRETCH = 1.1;
const [INTERVAL_COLOUR, CERTIFICATE_COLOUR] = COLOURS;

const numberText = (figure: Figure) => figureText(figure, 4).replace(/^-/, '−');

/** The ends that a row has, from left to right. */
const endsOf = ({ bound, far }: IntervalRow) =>
  [bound, far].filter((end) => end !== undefined).sort((one, other) => one.value - other.value);

const rowText = (row: IntervalRow) => (row.vacuous && !row.far ? 'vacuous' : endsOf(row).map(numberText).join(' to '));

function rowMarks(row: IntervalRow, toX: (value: number) => number, y: number): string[] {
  const { observed, bound, far } = row;
  const dot = element('circle', { cx: toX(observed), cy: y, r: 3.5 });
  if (!bound) return [dot];
  const thick = { 'stroke-width': 2 };
  return [
    line(toX(far?.value ?? observed), y, toX(bound.value), y, INTERVAL_COLOUR, thick),
    ...endsOf(row).map(({ value }) => line(toX(value), y - 5, toX(value), y + 5, INTERVAL_COLOUR, thick)),
    dot,
  ];
}

/** A dashed line, with its label on the side that has more room. */
function certificateMarks(certificate: Figure, x: number, isInRightHalf: boolean, bottom: number): string[] {
  const [labelX, anchor] = isInRightHalf ? [x - 5, 'end' as const] : [x + 5, 'start' as const];
  return [
    line(x, TOP - 2, x, bottom, CERTIFICATE_COLOUR, { 'stroke-width': 1.5, 'stroke-dasharray': '5 3' }),
    label(`certificate: ${numberText(certificate)}`, labelX, TOP + 8, anchor, { fill: CERTIFICATE_COLOUR }),
  ];
}

export function intervalsSvg({ axis, rows, certificate, marksZero, ...heading }: Intervals): string {
  const names = rows.map(({ name }) => shorten(name, NAME_LENGTH));
  const axisOverhang = (widthOf([axis]) - WIDTH) / 2;
  const left = Math.max(24 + BOLD_STRETCH * widthOf(names), axisOverhang);
  const values = rows.flatMap((row) => [row.observed, ...endsOf(row).map(({ value }) => value)]);
  const scale = scaleOver([...values, certificate.value, ...(marksZero ? [0] : [])], false, 0.06);
  const toX = (value: number) => left + WIDTH * scale.share(value);
  const top = TOP + 14;
  const bottom = top + ROW_HEIGHT * rows.length + 12;
  const drawnRows = rows.flatMap((row, index) => {
    const y = top + 6 + ROW_HEIGHT * (index + 0.5);
    const weight = row.bold ? { 'font-weight': 'bold' } : {};
    return [
      label(names[index], left - 8, y + 4, 'end', weight),
      ...rowMarks(row, toX, y),
      label(rowText(row), left + WIDTH + 8, y + 4, 'start', weight),
    ];
  });
  const rightMargin = Math.max(20 + BOLD_STRETCH * widthOf(rows.map(rowText)), axisOverhang);
  return picture(heading, left + WIDTH + rightMargin, bottom + 50, [
    ...ticksAcross(scale, toX, top, bottom),
    ...(marksZero ? [line(toX(0), top, toX(0), bottom, INK)] : []),
    ...certificateMarks(certificate, toX(certificate.value), scale.share(certificate.value) > 0.5, bottom),
    ...drawnRows,
    frame(left, top, WIDTH, bottom - top),
    label(axis, left + WIDTH / 2, bottom + 38, 'middle'),
  ]);
}
