/** Many results: a row each, with the user's own columns kept. */
import { SCHEMA_VERSION } from '../problem/result.js';
import { counted, grouped } from '../problem/words.js';
import { JsonLines } from './json.js';
import { type RunSummary, type Runs, summariesOf } from './runs.js';
import { readingBlocks, rough } from './sentences.js';
import { hiddenBlocks, shownRows, tableRows } from './shown.js';
import { ACCURACY, unitsOf } from './units.js';
import { aside, type Block, type Column, type Figure, figureText, type Look, type Sheet, type View } from './view.js';

type Shown = (value: number) => number | Figure;
const MOST_ERRORS = 5;

/** Columns that releases have printed keep their places, so the far end of a two-sided certificate comes last. */
function runsSheet(runs: Runs, bounds: Runs['bounds'], look: Look, prefix: string, withErrors: boolean): Sheet {
  const { header, twoSided, used } = runs;
  const figure = (show: Shown, value?: number) => (value === undefined ? null : show(value));
  const [shown, units] = [shownAs(runs, look), unitsOf(look)];
  const columns: Column<RunSummary>[] = [
    ...header.map((title, at): Column<RunSummary> => [title, ({ cells }) => cells[at] ?? '']),
    ['certificate', ({ certificate }) => figure(shown, certificate)],
    ...bounds.map(({ id }): Column<RunSummary> => [prefix + id, (run) => figure(shown, run.bounds?.[id])]),
  ];
  if (withErrors) columns.push(['pacbound_error', ({ error }) => error ?? '']);
  if (twoSided)
    columns.push([
      units === ACCURACY ? 'certificate_upper' : 'certificate_lower',
      ({ lower }) => figure(units.far, lower),
    ]);
  function* rows() {
    for (const run of summariesOf(runs)) yield columns.map(([, cell]) => cell(run));
  }
  return {
    columns: columns.map(([title]) => title),
    rows: { [Symbol.iterator]: rows },
    priority: [...new Set([header.length, 0, ...(twoSided ? [columns.length - 1] : []), ...used, ...columns.keys()])],
  };
}

const shownAs = ({ measures }: Runs, look: Look): Shown => (measures === 'examples' ? Number : unitsOf(look).bound);

/** Below the table, since a cell has no room for them. */
function errorBlocks(runs: Runs): Block[] {
  const [blocks, wanted]: [Block[], number] = [[], Math.min(runs.invalid, MOST_ERRORS)];
  for (const { error } of wanted > 0 ? summariesOf(runs) : [])
    if (error && blocks.push({ label: 'Not solved:', text: error, close: true }) === wanted) break;
  const more = runs.invalid - wanted;
  return more > 0 ? [...blocks, aside(`${counted(more, 'more error')} in --format csv.`)] : blocks;
}

const CHART_ROWS = 6;

/** A column a point, with the certificate as its height. */
function drawing(runs: Runs): string[] {
  const points = [...summariesOf(runs)].slice(0, 64);
  const most = Math.max(...points.map(({ certificate = 0 }) => certificate));
  const width = Math.min(6, Math.floor(64 / points.length));
  const labels = [rough(most, 3), ...Array.from({ length: CHART_ROWS - 1 }, () => '')];
  const margin = labels[0].length;
  const lines = labels.map((label, row) => {
    const eighths = (value: number) => Math.round(((value / most) * CHART_ROWS - (CHART_ROWS - 1 - row)) * 8);
    const columns = points.map(({ certificate = 0 }) =>
      ' ▁▂▃▄▅▆▇█'[Math.max(0, Math.min(8, eighths(certificate)))].repeat(width),
    );
    return `${label.padStart(margin)} │${columns.join('')}`.trimEnd();
  });
  const [first, last] = [`${runs.swept} = ${points[0].cells[0]}`, points[points.length - 1].cells[0]];
  const ends = `${first} ${last.padStart(width * points.length - first.length - 1)}`;
  return [
    ...lines,
    `${'0'.padStart(margin)} └${'─'.repeat(width * points.length)}`,
    `${' '.repeat(margin + 2)}${ends}`,
  ];
}

function answer(runs: Runs, look: Look, digits: number): string {
  const { measures, count, invalid, swept, range } = runs;
  const isAccuracy = unitsOf(look) === ACCURACY;
  const what = measures === 'examples' ? 'sample size' : `certified ${isAccuracy ? 'accuracy' : measures}`;
  const [least, most] = (isAccuracy ? range.toReversed() : range)
    .map(shownAs(runs, look))
    .map((end) => (typeof end === 'number' ? grouped(end) : figureText(end, digits)));
  const over = swept ? `${counted(count, 'value')} of ${swept}` : counted(count - invalid, 'run');
  const lacking = invalid > 0 ? `; ${grouped(invalid)} more could not be solved` : '';
  return `Over ${over}, the ${what}${runs.sliced ? ' in the worst slice' : ''} ${least === most ? `is ${most}` : `ranges from ${least} to ${most}`}${lacking}.`;
}

export function runsView(runs: Runs, look: Look): View {
  const { command, count, swept, header, bounds, scope, reading, assumptions, notes } = runs;
  const units = unitsOf(look);
  return {
    json: () => ({ schemaVersion: SCHEMA_VERSION, command, runs: new JsonLines(runs.results), assumptions, notes }),
    scope: units === ACCURACY ? `lower bounds on the accuracy, ${scope}` : scope,
    sheet: () => runsSheet(runs, shownRows(bounds, look), look, 'bound_', runs.invalid > 0),
    screen(digits): Block[] {
      const listed = tableRows(bounds, runs.leader, look);
      return [
        { text: answer(runs, look, digits), tone: 'answer' },
        ...readingBlocks(reading),
        { sheet: runsSheet(runs, listed, look, bounds.some(({ id }) => header.includes(id)) ? 'bound_' : '', false) },
        ...hiddenBlocks(bounds.length - listed.length, [], look),
        ...errorBlocks(runs),
        ...(swept && count > 1 && units !== ACCURACY && runs.range[0] >= 0 ? [{ drawing: drawing(runs) }] : []),
      ];
    },
    reading,
    assumptions,
    notes,
  };
}
