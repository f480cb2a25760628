/** Many results: a row each, with the user's own columns kept. */
import { type Plan, type Remark, type Result, SCHEMA_VERSION } from '../problem/result.js';
import { counted } from '../problem/words.js';
import { JsonLines } from './json.js';
import { rough } from './sentences.js';
import { type Block, type Sheet, type SheetCell, up, type View } from './view.js';

/** What a sheet needs of one run. */
export interface RunSummary {
  cells: string[];
  certificate?: number;
  bounds?: Record<string, number>;
  error?: string;
}

export function headlineNumber({ certificate }: Result | Plan): number {
  return 'value' in certificate ? certificate.value : certificate.n;
}

export function boundNumbers({ bounds }: Result | Plan): Record<string, number> {
  return Object.fromEntries(bounds.map((row) => [row.id, 'value' in row ? row.value : row.n]));
}

export interface Runs {
  command: string;
  header: string[];
  /** The columns of `header` that gave inputs. */
  used: number[];
  boundIds: string[];
  count: number;
  invalid: number;
  /** A line of JSON a run: its result for `--format json`, and otherwise its summary. */
  lines: Iterable<string>;
  assumptions: Remark[];
  notes: Remark[];
  /** The name of the swept input. */
  swept?: string;
}

export function* summariesOf({ lines }: Runs): Generator<RunSummary> {
  for (const line of lines) yield JSON.parse(line);
}

function runsSheet(runs: Runs, prefix = 'bound_'): Sheet {
  const { header, boundIds, invalid, command } = runs;
  const figure = (value?: number): SheetCell =>
    value === undefined ? null : command === 'sample-size' ? value : up(value);
  function* rows(): Generator<SheetCell[]> {
    for (const { cells, certificate, bounds, error } of summariesOf(runs))
      yield [
        ...header.map((_, column) => cells[column] ?? ''),
        figure(certificate),
        ...boundIds.map((id) => figure(bounds?.[id])),
        ...(invalid > 0 ? [error ?? ''] : []),
      ];
  }
  const columns = [
    ...header,
    'certificate',
    ...boundIds.map((id) => prefix + id),
    ...(invalid > 0 ? ['pacbound_error'] : []),
  ];
  const priority = [
    ...new Set([header.length, 0, ...runs.used, ...(invalid > 0 ? [columns.length - 1] : []), ...columns.keys()]),
  ];
  return { columns, rows: { [Symbol.iterator]: rows }, priority };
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

export function runsView(runs: Runs): View {
  const { command, count, invalid, swept, assumptions, notes } = runs;
  const what = command === 'sample-size' ? 'sample size' : 'certificate';
  const lacking = invalid > 0 ? `; ${invalid} more could not be solved` : '';
  const text = swept
    ? `The ${what} at ${counted(count, 'value')} of ${swept}.`
    : `The ${what} of each of ${counted(count - invalid, 'run')}${lacking}.`;
  return {
    json: () => ({ schemaVersion: SCHEMA_VERSION, command, runs: new JsonLines(runs.lines), assumptions, notes }),
    sheet: () => runsSheet(runs),
    screen: (): Block[] => [
      { text, tone: 'answer' },
      { sheet: runsSheet(runs, runs.header.some((title) => runs.boundIds.includes(title)) ? undefined : '') },
      ...(swept && count > 1 ? [{ drawing: drawing(runs) }] : []),
    ],
    assumptions,
    notes,
  };
}
