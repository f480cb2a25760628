/** A bar a bound, split into its empirical risk and its gap. */
import type { Result } from '../../problem/result.js';
import { grouped } from '../../problem/words.js';
import { probability } from '../sentences.js';
import { figureText, up } from '../view.js';
import { scaleOver } from './scale.js';
import { COLOURS, element, GRID, INK, label, line, picture, SHADE } from './svg.js';

const [LEFT, TOP, WIDTH, ROW] = [160, 66, 460, 22];
const [RISK_COLOUR, GAP_COLOUR, CERTIFICATE_COLOUR] = [COLOURS[0], COLOURS[5], COLOURS[1]];

export function barsSvg({ bounds, certificate, inputs, budget }: Result): string {
  const { maxLoss = 1 } = inputs;
  const scale = scaleOver([0, certificate.value, ...bounds.map(({ value }) => value)], false, 0.16);
  const toX = (value: number) => LEFT + WIDTH * scale.share(value);
  const bottom = TOP + ROW * bounds.length + 8;
  const box = (x: number, y: number, width: number, fill: string, height = ROW - 7) =>
    element('rect', { x, y, width, height, fill });
  const dashed = (x: number, from: number, to: number) =>
    line(x, from, x, to, CERTIFICATE_COLOUR, { 'stroke-width': 1.5, 'stroke-dasharray': '5 3' });
  const bars = bounds.flatMap(({ id, risk, value, vacuous }, row) => {
    const y = TOP + 8 + ROW * row;
    return [
      label(id, LEFT - 8, y + 12, 'end', id === certificate.id ? { 'font-weight': 'bold' } : {}),
      box(LEFT, y, toX(value) - LEFT, GAP_COLOUR),
      box(LEFT, y, toX(risk) - LEFT, RISK_COLOUR),
      label(vacuous ? 'vacuous' : figureText(up(value), 4), LEFT + WIDTH + 8, y + 12, 'start'),
    ];
  });
  return picture(
    `Bounds on the risk at n = ${grouped(inputs.n)}, each with probability ${probability(budget)}`,
    LEFT + WIDTH + 90,
    bottom + 50,
    [
      ...(scale.high > maxLoss ? [box(toX(maxLoss), TOP, LEFT + WIDTH - toX(maxLoss), SHADE, bottom - TOP)] : []),
      ...scale.ticks.flatMap(({ value, label: text }) => [
        line(toX(value), TOP, toX(value), bottom, GRID),
        label(text, toX(value), bottom + 17, 'middle'),
      ]),
      ...bars,
      dashed(toX(certificate.value), TOP, bottom),
      element('rect', { x: LEFT, y: TOP, width: WIDTH, height: bottom - TOP, fill: 'none', stroke: INK }),
      ...(scale.high > maxLoss
        ? [label('vacuous', (toX(maxLoss) + LEFT + WIDTH) / 2, TOP - 5, 'middle', { 'font-style': 'italic' })]
        : []),
      label('risk', LEFT + WIDTH / 2, bottom + 38, 'middle'),
      box(LEFT, 42, 14, RISK_COLOUR, 12),
      label('empirical risk', LEFT + 20, 52, 'start'),
      box(LEFT + 130, 42, 14, GAP_COLOUR, 12),
      label('gap', LEFT + 150, 52, 'start'),
      dashed(LEFT + 210, 40, 56),
      label(`certificate: ${figureText(up(certificate.value), 4)}`, LEFT + 220, 52, 'start'),
    ],
  );
}
