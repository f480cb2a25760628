/** What `--plot` draws. */
import type { Picture } from '../commands/command.js';
import type { Simulated } from '../engine/simulation/simulate.js';
import type { Guess } from '../problem/result.js';
import { type Chart, chartSvg } from '../report/plot/chart.js';
import { lambdaChart, sizeChart } from '../report/plot/curves.js';
import { hasEqualWeights, hypothesesChart, posteriorChart } from '../report/plot/hypotheses.js';
import { intervalsSvg } from '../report/plot/intervals.js';
import { resultIntervals } from '../report/plot/result.js';
import { runsChart } from '../report/plot/runs.js';
import type { Heading } from '../report/plot/svg.js';
import { trialsSvg } from '../report/plot/trials.js';
import type { Runs } from '../report/runs.js';
import type { Look } from '../report/view.js';
import { write } from './output.js';

type Subject = Picture | { kind: 'runs'; runs: Runs } | ({ kind: 'trials' } & Simulated);

function svgOf(subject: Subject | Chart, look: Look, guesses?: Guess[]): string {
  const withHeading = <Figure extends Heading>(figure: Figure) => ({
    ...figure,
    title: look.title ?? figure.title,
    guesses,
  });
  if (!('kind' in subject)) return chartSvg(withHeading(subject));
  switch (subject.kind) {
    case 'bars':
      return intervalsSvg(withHeading(resultIntervals(subject.result, look)));
    case 'posterior':
      if (hasEqualWeights(subject.result)) return svgOf({ ...subject, kind: 'bars' }, look, guesses);
      return chartSvg(withHeading(posteriorChart(subject.result)));
    case 'hypotheses':
      return chartSvg(withHeading(hypothesesChart(subject.result, subject.uniform, look)));
    case 'lambdas':
      return chartSvg(withHeading(lambdaChart(subject.result, subject.curves, look)));
    case 'sizes':
      return chartSvg(withHeading(sizeChart(subject.result, subject.curves, look)));
    case 'runs':
      return chartSvg(withHeading(runsChart(subject.runs, look)));
    case 'trials':
      return trialsSvg(subject, look.title);
  }
}

export function draw(path: string, subject: Subject | Chart, look: Look, guesses?: Guess[]): Promise<void> {
  return write(path, [svgOf(subject, look, guesses)]);
}
