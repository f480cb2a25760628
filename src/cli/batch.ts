/** Collects the results of many problems, from --runs or --sweep, and prints them. */
import type { BoundCommand } from '../commands/command.js';
import { type Batch, rowRecord } from '../commands/runs.js';
import { LineSpool } from '../commands/spool.js';
import { type Cell, cellText } from '../formats/cells.js';
import type { InputError } from '../problem/errors.js';
import type { Fields, Settings } from '../problem/fields.js';
import type { Data } from '../problem/problem.js';
import { flagOf } from '../problem/vocabulary.js';
import { runCases } from '../report/gate.js';
import { compactJson } from '../report/json.js';
import { Overview } from '../report/overview.js';
import { headlineNumber, lowerEnd, type RunSummary, type Runs } from '../report/runs.js';
import { runsView } from '../report/runs-view.js';
import { checkShown } from '../report/shown.js';
import { unitsOf } from '../report/units.js';
import { Gate } from './gate.js';
import { printView } from './output.js';

/** Where the problems come from. Both may change while the rows are read. */
interface Origin {
  header?: string[];
  line?: number;
}

export class PrintedBatch implements Batch {
  count = 0;
  private invalid = 0;
  private readonly gate: Gate;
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
    this.gate = new Gate(command, settings);
    if (settings.plot || (settings.format !== 'value' && settings.format !== 'json')) this.summaries = new LineSpool();
  }

  /** Problems of one `shape` make the same assumptions. */
  add(fields: Fields, data: Data, cells: Cell[], shape: number): void {
    const { command, settings, gate } = this;
    gate.checkUnits(fields);
    const lean = settings.format === 'value' && !this.summaries && this.described.has(shape);
    const result = lean ? undefined : command.solve(fields, data);
    const certificate = result ? headlineNumber(result) : command.headline(fields, data);
    this.count++;
    gate.see(certificate);
    if (settings.format === 'value') this.printed.add(String(unitsOf(settings).bound(certificate).value));
    if (!result) return;
    this.described.add(shape);
    const summary = { certificate, lower: lowerEnd(result), bounds: this.overview.add(result) };
    this.keep(cells, summary, () => ({ ...result, gate: gate.outcome(certificate) }));
  }

  addInvalid(fault: InputError, cells: Cell[]): void {
    const error = fault.worded(flagOf);
    this.count++;
    this.invalid++;
    if (this.settings.format === 'value') this.printed.add('');
    this.keep(cells, { error }, () => ({ certificate: null, pacbound_error: error }));
  }

  private keep(cells: Cell[], outcome: Omit<RunSummary, 'cells'>, whole: () => object): void {
    const { header = [], line } = this.origin;
    if (this.settings.format === 'json') this.printed.add(compactJson({ ...whole(), row: rowRecord(header, cells) }));
    this.summaries?.add(JSON.stringify({ cells: cells.map(cellText), line, ...outcome }));
  }

  async print(about: Pick<Runs, 'used' | 'notes' | 'swept' | 'file'>): Promise<boolean> {
    const { command, settings, gate, count, invalid, printed, summaries = [], origin } = this;
    const overview = this.overview.finish();
    const rows = { header: origin.header ?? [], count, invalid, summaries, results: printed };
    const notes = [...about.notes, ...overview.notes];
    const runs: Runs = { ...about, ...overview, ...rows, command: command.name, measures: command.measures, notes };
    const look = { ...settings, table: command.table };
    checkShown(runs.bounds, [], look);
    if (settings.plot) await (await import('./plots.js')).draw(settings.plot, { kind: 'runs', runs }, look);
    const view = gate.around(runsView(runs, look), (limit) => runCases(runs, limit));
    await printView({ ...view, value: () => printed.pieces() }, settings);
    return gate.passes(invalid);
  }
}
