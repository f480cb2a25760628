/** The columns of a table of runs: those that it has unasked, and those that `--columns` picks. */
import { invalid } from '../problem/errors.js';
import { either, foldName, quote, suggest } from '../problem/words.js';
import { type RunSummary, type Runs, summariesOf } from './runs.js';
import { type Column, type Figure, klFigure, near, type Sheet, type SheetCell } from './view.js';

type RunColumn = Column<RunSummary>;
type Display = (value: number) => SheetCell;

const cellOf = (value: number | undefined, display: Display) => (value === undefined ? null : display(value));

/** A sample size is a count, and is printed in full. */
export function boundDisplay({ measures, units }: Runs): (value: number) => number | Figure {
  return measures === 'examples' ? Number : units.bound;
}

function userColumns({ header }: Runs): RunColumn[] {
  return header.map((title, at) => [title, ({ cells }) => cells[at] ?? '']);
}

/** The numbers that went into each run. */
function inputColumns({ known, units }: Runs): RunColumn[] {
  const columns: RunColumn[] = [];
  if (known.has('n')) columns.push(['n', ({ n }) => n ?? null]);
  if (known.has('observed')) columns.push(['risk', ({ observed }) => cellOf(observed, near)]);
  if (known.has('observed') && units.higherIsBetter)
    columns.push([units.noun, ({ observed }) => cellOf(observed, units.observed)]);
  if (known.has('kl')) columns.push(['kl', ({ kl }) => cellOf(kl, klFigure)]);
  if (known.has('kl') && known.has('n'))
    columns.push(['kl-per-n', ({ kl, n = 1 }) => cellOf(kl, (total) => near(klFigure(total).value / n))]);
  if (known.has('complexity')) columns.push(['complexity', ({ complexity }) => cellOf(complexity, near)]);
  return columns;
}

function certificateColumn(runs: Runs): RunColumn {
  const display = boundDisplay(runs);
  return ['certificate', ({ certificate }) => cellOf(certificate, display)];
}

function boundColumns(runs: Runs, bounds: Runs['bounds'], prefix: string): RunColumn[] {
  const display = boundDisplay(runs);
  return bounds.map(({ id }) => [prefix + id, (run) => cellOf(run.bounds?.[id], display)]);
}

const ERROR_COLUMN: RunColumn = ['pacbound_error', ({ error }) => error ?? ''];

/** Columns that releases have printed keep their places, so these come last. */
function laterColumns({ twoSided, known, units }: Runs): RunColumn[] {
  const columns: RunColumn[] = [];
  const farTitle = units.higherIsBetter ? 'certificate_upper' : 'certificate_lower';
  if (twoSided) columns.push([farTitle, ({ lower }) => cellOf(lower, units.far)]);
  if (known.has('test'))
    columns.push(
      ['test_error', ({ test }) => cellOf(test?.error, near)],
      ['test_risk', ({ test }) => cellOf(test?.risk, near)],
    );
  return columns;
}

function sheetWith(runs: Runs, columns: RunColumn[], priority?: number[]): Sheet {
  function* rows() {
    for (const run of summariesOf(runs)) yield columns.map(([, cell]) => cell(run));
  }
  return { columns: columns.map(([title]) => title), rows: { [Symbol.iterator]: rows }, priority };
}

/** Along a sweep of β the risk falls and the KL rises, which is what that sweep is there to show. */
function tradeOffColumns({ swept, units }: Runs, onScreen: boolean): RunColumn[] {
  if (swept !== 'gibbs') return [];
  return [
    [units.noun, ({ observed }) => cellOf(observed, units.observed)],
    // On a screen, "kl" heads the bound of that name.
    [onScreen ? 'KL' : 'kl', ({ kl }) => cellOf(kl, klFigure)],
  ];
}

/** The user's columns, the certificate and the bounds. On a screen, errors are listed below the table instead. */
export function usualSheet(runs: Runs, bounds: Runs['bounds'], onScreen: boolean): Sheet {
  const own = userColumns(runs);
  const leading = [...own, ...tradeOffColumns(runs, onScreen)];
  const clashes = bounds.some(({ id }) => leading.some(([title]) => title === id));
  const certificate = certificateColumn(runs);
  const later = laterColumns(runs);
  const columns = [
    ...leading,
    certificate,
    ...boundColumns(runs, bounds, onScreen && !clashes ? '' : 'bound_'),
    ...(runs.invalid > 0 && !onScreen ? [ERROR_COLUMN] : []),
    ...later,
  ];
  const mostWanted = [certificate, columns[0], ...later, ...runs.used.map((at) => own[at]), ...columns];
  const priority = [...new Set(mostWanted)].map((column) => columns.indexOf(column));
  return sheetWith(runs, columns, priority);
}

/** All that `--columns` may name. Of two with one name, the earlier is meant: `kl` is the KL, and `bound_kl` the bound. */
function offeredColumns(runs: Runs): RunColumn[] {
  const own = userColumns(runs);
  const inputs = inputColumns(runs);
  // A column that gave an input is shown as that input, which `--digits` can round.
  const givesInput = ([title]: RunColumn, at: number) =>
    !runs.swept && runs.used.includes(at) && inputs.some(([name]) => name === title);
  return [
    certificateColumn(runs),
    ...laterColumns(runs),
    ...boundColumns(runs, runs.bounds, 'bound_'),
    ...own.filter((column, at) => !givesInput(column, at)),
    ...inputs,
    ...boundColumns(runs, runs.bounds, ''),
    ERROR_COLUMN,
  ];
}

export function pickedSheet(runs: Runs, names: string[]): Sheet {
  const offered = offeredColumns(runs);
  const columns = names.map((name) => {
    const column =
      offered.find(([title]) => title === name) ?? offered.find(([title]) => foldName(title) === foldName(name));
    if (column) return column;
    const titles = [...new Set(offered.map(([title]) => title))].filter((title) => !title.startsWith('bound_'));
    const fault = `${quote(name)} is no column here.${suggest(name, titles)}`;
    return invalid('columns', fault, `Choose among ${either(titles)}.`);
  });
  return sheetWith(runs, columns);
}

/** A value of `--columns` that gives a table fit for a paper. */
export function paperColumns(runs: Runs): string {
  const [first = ''] = runs.header;
  const inputs = inputColumns(runs).map(([title]) => title);
  const wanted = ['n', runs.units.noun, 'kl-per-n'].filter((title) => inputs.includes(title));
  const needsNoQuotes = /^[\w./-]+$/.test(first);
  return [...new Set([...(needsNoQuotes ? [first] : []), ...wanted, 'certificate'])].join(',');
}
