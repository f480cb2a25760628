/** Collects the results of many problems, from --runs or --sweep, and prints them. */
import type { CertifyingCommand } from '../commands/certifying.js';
import type { BoundCommand } from '../commands/command.js';
import { type Batch, rowRecord } from '../commands/runs.js';
import { LineSpool } from '../commands/spool.js';
import { bestContender } from '../engine/certify.js';
import { type Cell, cellText } from '../formats/cells.js';
import type { InputError } from '../problem/errors.js';
import type { Fields, Settings } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { tooWideForPage } from '../problem/remarks/reports.js';
import { flagOf } from '../problem/vocabulary.js';
import { runCases } from '../report/gate.js';
import { compactJson } from '../report/json.js';
import { Overview } from '../report/overview.js';
import { paperColumns } from '../report/run-columns.js';
import { headlineNumber, inputsOf, numbersOf, type RunNumbers, type Runs } from '../report/runs.js';
import { runsView } from '../report/runs-view.js';
import { checkShown } from '../report/shown.js';
import { bareValue, bareValueNotes } from '../report/units.js';
import type { View } from '../report/view.js';
import { checkUnits, Gate } from './gate.js';
import { DEFAULT_DIGITS, printView } from './output.js';

/** Where the problems come from. Both may change while the rows are read. */
interface Origin {
  header?: string[];
  line?: number;
}

async function widthNotes(view: View, runs: Runs, { digits = DEFAULT_DIGITS }: Settings) {
  const { fitsPage } = await import('../report/latex.js');
  const sheet = view.sheet('people');
  return fitsPage(sheet, digits) ? [] : [tooWideForPage(sheet.columns.length, paperColumns(runs))];
}

const mayShowInputs = ({ columns, sweep, plot, format }: Settings) => columns || sweep || plot || format === 'latex';

export class PrintedBatch implements Batch {
  count = 0;
  private invalid = 0;
  private gate: Gate | undefined;
  /** The lines of `--format value` or `json`; every other format, and a plot, is made from the summaries. */
  private readonly printed = new LineSpool();
  private readonly summaries: LineSpool | undefined;
  private readonly overview = new Overview();
  private readonly described = new Set<number>();

  constructor(
    private readonly command: BoundCommand,
    private readonly settings: Settings,
    private readonly origin: Origin,
  ) {
    if (settings.plot || (settings.format !== 'value' && settings.format !== 'json')) this.summaries = new LineSpool();
  }

  /** Problems of one `kind` make the same assumptions. */
  add(fields: Fields, data: Data, cells: Cell[], kind: number): void {
    this.solve(fields, data, cells, kind);
    // A problem that throws is counted when it comes back as invalid.
    this.count++;
  }

  private solve(fields: Fields, data: Data, cells: Cell[], kind: number): void {
    const { command, settings } = this;
    checkUnits(settings, fields);
    this.gate ??= Gate.of(command, settings, fields);
    this.gate?.checkProblem(fields);
    const scale = { inputs: fields, repeats: fields.repeats };
    // Bare numbers need no whole result, once one of this kind has given the remarks. Files may each have their own.
    const readFile = data.guesses !== undefined;
    if (settings.format === 'value' && !this.summaries && !readFile && this.described.has(kind)) {
      this.printed.add(bareValue(this.bareCertificate(fields, data), settings, scale));
      return;
    }
    const result = command.solve(fields, data);
    const ruling = this.gate?.judge(result);
    if (settings.format === 'value') this.printed.add(bareValue(headlineNumber(result), settings, scale));
    this.described.add(kind);
    const numbers = numbersOf(result);
    if (ruling) numbers.ruling = ruling;
    if (mayShowInputs(settings)) Object.assign(numbers, inputsOf(result));
    this.overview.add(result, numbers);
    this.keep(cells, numbers, () => ({ ...result, gate: this.gate?.json(ruling) }));
  }

  private bareCertificate(fields: Fields, data: Data): number {
    const { command, gate } = this;
    if (!gate) return command.headline(fields, data);
    if (command.measures === 'examples') return gate.judge(command.solve(fields, data)).certificate;
    return gate.judgeBare(bestContender((command as CertifyingCommand).problem(fields, data))).certificate;
  }

  addInvalid(fault: InputError, cells: Cell[]): void {
    const error = fault.worded(flagOf);
    this.count++;
    this.invalid++;
    if (this.settings.format === 'value') this.printed.add('');
    this.keep(cells, { error }, () => ({ certificate: null, pacbound_error: error }));
  }

  private keep(cells: Cell[], outcome: RunNumbers, whole: () => object): void {
    const { header = [], line } = this.origin;
    if (this.settings.format === 'json') this.printed.add(compactJson({ ...whole(), row: rowRecord(header, cells) }));
    this.summaries?.add(JSON.stringify({ cells: cells.map(cellText), line, ...outcome }));
  }

  async print(about: Pick<Runs, 'used' | 'notes' | 'guesses' | 'swept' | 'whatIf' | 'file'>): Promise<boolean> {
    const { command, settings, gate, count, invalid, printed, summaries = [], origin } = this;
    const look = { ...settings, table: command.table };
    this.overview.addGuesses(about.guesses);
    const overview = this.overview.finish(look);
    const rows = { header: origin.header ?? [], count, invalid, summaries, results: printed };
    const notes = [...about.notes, ...overview.notes];
    const runs: Runs = { ...about, ...overview, ...rows, command: command.name, measures: command.measures, notes };
    checkShown(runs.bounds, [], look);
    const plain = runsView(runs, look);
    const view = gate?.around(plain, () => runCases(runs, gate.limit), runs.condition) ?? plain;
    if (settings.plot)
      await (await import('./plots.js')).draw(settings.plot, { kind: 'runs', runs }, look, runs.guesses);
    if (settings.format === 'value') notes.push(...bareValueNotes(runs.units, settings));
    if (settings.format === 'latex') notes.push(...(await widthNotes(view, runs, settings)));
    await printView({ ...view, value: () => printed.pieces() }, settings);
    return gate?.passes(invalid) ?? true;
  }
}
