/** Many results: each is a row, with the user's own columns kept. */
import { SCHEMA_VERSION } from '../problem/result.js';
import { counted, grouped } from '../problem/words.js';
import { JsonLines } from './json.js';
import { boundDisplay, pickedSheet, usualSheet } from './run-columns.js';
import { type Runs, summariesOf } from './runs.js';
import { readingBlocks, rough } from './sentences.js';
import { hiddenBlocks, shownRows, tableRows } from './shown.js';
import { RISK } from './units.js';
import { aside, type Block, figureText, type Look, type View } from './view.js';

const MOST_ERRORS = 5;

/** The errors of runs go below the table, since a cell has no room for them. */
function errorBlocks(runs: Runs): Block[] {
  const wanted = Math.min(runs.invalid, MOST_ERRORS);
  const blocks: Block[] = [];
  for (const { error } of summariesOf(runs)) {
    if (blocks.length === wanted) break;
    if (error) blocks.push({ label: 'Not solved:', text: error, close: true });
  }
  const more = runs.invalid - wanted;
  return more > 0 ? [...blocks, aside(`${counted(more, 'more error')} in --format csv.`)] : blocks;
}

const CHART_ROWS = 6;

/** A small chart of a sweep: each point is a column as high as its certificate. */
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

function quantityName({ measures, units, whatIf, sliced, qualifiers }: Runs): string {
  if (measures === 'examples') return 'sample size';
  const noun = units === RISK ? measures : units.noun;
  return `${whatIf ? 'what-if bound on the' : 'certified'} ${noun}${sliced ? ' in the worst slice' : ''}${qualifiers}`;
}

function answer(runs: Runs, digits: number): string {
  const { count, invalid, swept, range, units, condition } = runs;
  const [least, most] = (units.higherIsBetter ? range.toReversed() : range)
    .map(boundDisplay(runs))
    .map((end) => (typeof end === 'number' ? grouped(end) : figureText(end, digits)));
  const over = swept ? `${counted(count, 'value')} of ${swept}` : counted(count - invalid, 'run');
  const extent = least === most ? `is ${most}` : `ranges from ${least} to ${most}`;
  const lacking = invalid > 0 ? `; ${grouped(invalid)} more could not be solved` : '';
  return `Over ${over}, the ${quantityName(runs)} ${extent}${condition}${lacking}.`;
}

export function runsView(runs: Runs, look: Look): View {
  const { command, count, swept, bounds, scope, reading, units, assumptions, notes, guesses } = runs;
  const picked = look.columns && pickedSheet(runs, look.columns);
  const hasChart = swept && count > 1 && !units.higherIsBetter && runs.range[0] >= 0;
  return {
    json: () => ({
      schemaVersion: SCHEMA_VERSION,
      command,
      runs: new JsonLines(runs.results),
      assumptions,
      notes,
      guesses,
    }),
    scope: units.higherIsBetter ? `lower bounds on the ${units.noun}, ${scope}` : scope,
    caveats: runs.qualifiers + runs.condition,
    sheet: () => picked ?? usualSheet(runs, shownRows(bounds, look), false),
    screen(digits): Block[] {
      const listed = picked ? bounds : tableRows(bounds, runs.leader, look);
      return [
        { text: answer(runs, digits), tone: 'answer' },
        ...readingBlocks(reading),
        { sheet: picked ?? usualSheet(runs, listed, true) },
        ...hiddenBlocks(bounds.length - listed.length, [], look),
        ...errorBlocks(runs),
        ...(hasChart ? [{ drawing: drawing(runs) }] : []),
      ];
    },
    reading,
    assumptions,
    notes,
    guesses,
  };
}
