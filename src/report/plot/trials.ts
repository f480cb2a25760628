/** The figure of a simulation: a panel for each method, with the bound of each trial against the true risk. */
import type { Simulated } from '../../engine/simulation/simulate.js';
import type { SimulatedMethod } from '../../problem/simulation-result.js';
import { counted, grouped } from '../../problem/words.js';
import { percent } from '../simulation-view.js';
import { scaleOver } from './scale.js';
import { COLOURS, element, frame, GRID, INK, label, line, picture, TOP, upright, widthOf } from './svg.js';

const PANEL = { top: TOP + 40, width: 310, height: 270, gap: 18 };
const BOTTOM = PANEL.top + PANEL.height;
const [HOLDS, FAILS] = COLOURS;

const dot = (x: number, y: number) => element('circle', { cx: x, cy: y, r: 2, fill: HOLDS });

/** A failure has a shape of its own, so that it stands out in grey print too. */
function cross(x: number, y: number): string {
  const d = `M${(x - 3).toFixed(1)} ${(y - 3).toFixed(1)}l6 6m0 -6l-6 6`;
  return element('path', { d, stroke: FAILS, 'stroke-width': 1.6 });
}

const trueRiskLine = (from: number, to: number, y: number) =>
  line(from, y, to, y, INK, { 'stroke-width': 1.3, 'stroke-dasharray': '6 3' });

function legend(left: number, risk: number): string[] {
  const y = BOTTOM + 58;
  return [
    dot(left + 5, y),
    label('the bound holds', left + 15, y + 4, 'start'),
    cross(left + 145, y),
    label('the bound fails', left + 155, y + 4, 'start'),
    trueRiskLine(left + 275, left + 305, y),
    label(`the true risk, ${risk}`, left + 312, y + 4, 'start'),
  ];
}

export function trialsSvg({ result, firstBounds }: Simulated, title?: string): string {
  const { n, risk, trials, delta } = result.inputs;
  const drawnTrials = firstBounds[0].length;
  const bounds = scaleOver([risk, ...firstBounds.flat()], false, 0.06);
  const trialNumbers = scaleOver([0, drawnTrials], false, 0.02);
  const toY = (value: number) => PANEL.top + PANEL.height * (1 - bounds.share(value));
  const firstLeft = 36 + widthOf(bounds.ticks.map((tick) => tick.label));

  function panel({ id, description, failureRate }: SimulatedMethod, index: number): string[] {
    const left = firstLeft + index * (PANEL.width + PANEL.gap);
    const [middle, right] = [left + PANEL.width / 2, left + PANEL.width];
    const toX = (trial: number) => left + PANEL.width * trialNumbers.share(trial);
    return [
      label(`${id}: ${description}`, middle, PANEL.top - 24, 'middle', { 'font-weight': 'bold' }),
      label(`fails in ${percent(failureRate)} of ${counted(trials, 'trial')}`, middle, PANEL.top - 8, 'middle'),
      ...bounds.ticks.map(({ value }) => line(left, toY(value), right, toY(value), GRID)),
      ...trialNumbers.ticks
        .filter(({ value }) => Number.isInteger(value))
        .map((tick) => label(tick.label, toX(tick.value), BOTTOM + 17, 'middle')),
      frame(left, PANEL.top, PANEL.width, PANEL.height),
      trueRiskLine(left, right, toY(risk)),
      ...firstBounds[index].map((value, trial) => (value < risk ? cross : dot)(toX(trial + 1), toY(value))),
      label(drawnTrials < trials ? `trial (the first ${drawnTrials})` : 'trial', middle, BOTTOM + 35, 'middle'),
    ];
  }

  const heading = {
    title: title ?? `The bound of each trial against the true risk: ${result.scenario}`,
    scope: `n = ${grouped(n)}, and δ allows ${percent(delta)} of the trials to fail`,
  };
  return picture(heading, firstLeft + 2 * (PANEL.width + PANEL.gap), BOTTOM + 76, [
    ...bounds.ticks.map((tick) => label(tick.label, firstLeft - 6, toY(tick.value) + 4, 'end')),
    upright('upper bound on the risk', 18, PANEL.top + PANEL.height / 2, 'middle'),
    ...result.methods.flatMap(panel),
    ...legend(firstLeft + 100, risk),
  ]);
}
