/**
 * The examples stage. It takes the blocks of every file, whatever their layout, and passes on blocks in which one
 * number is one example. `take` shows the order of the steps, and each step is a file of this folder.
 */

import { InputError, type Place } from '../../../problem/errors.js';
import { mergeRuleOf, passRuleOf } from '../../../problem/fields/reading.js';
import { quote } from '../../../problem/words.js';
import type { Block, LossSink } from '../../../statistics/block.js';
import type { ExamplesPlan, ReadingPlan } from '../detect/plan.js';
import type { Location } from '../location.js';
import type { RemarkCollector } from '../remarks.js';
import type { Demands, ReadingFlags } from '../request.js';
import type { Attribute, BlockReceiver, RowBlock } from '../row-block.js';
import type { Selection } from '../selection.js';
import { DuplicateShards, type FirstRows, ShardDigest } from './duplicate-shards.js';
import { ExampleNumbers, type NumberingRules } from './example-numbers.js';
import { FilterShares } from './filter-shares.js';
import { refuseHypothesisFooter } from './footers.js';
import { LooseIds } from './loose-ids.js';
import { LossPipeline } from './loss-pipeline.js';
import { PairedContent } from './paired-content.js';
import { Pairs } from './pairs.js';
import { repeatsRemedy } from './repeated-ids.js';
import { Roster } from './roster.js';
import { RowChecks } from './row-checks.js';
import { RowFilter } from './row-filter.js';
import { RowSelector } from './row-selector.js';
import { SharedExamples } from './shared-examples.js';
import { SliceNames } from './slices.js';
import { SpareValues } from './spare-values.js';

/** What the examples stage is told about a file, beside its plan. */
export interface FileFacts extends FirstRows {
  placeAt(location: Location, column?: number): Place;
  /** Where the last hypothesis stands, in a file whose rows are hypotheses. */
  placeOfLastRow(): Place;
  /** The layout goes over the rows only once, and gives each row's losses together. */
  hasOnePass: boolean;
}

/** The file that is being read. */
interface CurrentFile {
  plan: ReadingPlan;
  facts: FileFacts;
  /** The titles of its hypotheses, where its rows name them. A summary's are not kept. */
  rowTitles: string[];
  digest?: ShardDigest;
}

/** The steps that are made anew for each file of examples. */
interface FileSteps {
  plan: ExamplesPlan;
  selector: RowSelector;
  checks: RowChecks;
  pairs?: Pairs;
  /** The slot of a matrix's next row, in the current pass. */
  nextSlot: number;
}

function numberingRules(flags: ReadingFlags, { compared }: Demands, joinsFiles: boolean): NumberingRules {
  const { repeats, shards } = flags;
  const idIsFlagged = flags.id !== undefined;
  const countsTries = passRuleOf(repeats) !== undefined || (compared === true && mergeRuleOf(repeats) !== undefined);
  const mayPairByPosition = joinsFiles && !compared && !idIsFlagged;
  return { repeats, shards, joinsFiles, mayPairByPosition, idIsFlagged, keepsTexts: joinsFiles || countsTries };
}

function noExamples(files: string, { where }: ReadingFlags): InputError {
  if (!where)
    return new InputError('format', `${files} has no rows of data.`, { remedy: 'Check the step that wrote it.' });
  const fault = `${where.map(({ text }) => quote(text)).join(' with ')} leaves no row of ${files}.`;
  const remedy = 'Check its spelling. Several conditions must all hold.';
  return new InputError('mismatch', fault, { field: 'where', remedy });
}

export class Examples implements BlockReceiver {
  readonly roster: Roster;
  readonly numbers: ExampleNumbers;
  readonly sliceNames = new SliceNames();
  readonly pipeline: LossPipeline;
  /** Several files hold different hypotheses, whose rows must be paired. */
  readonly joinsFiles: boolean;
  private readonly filter: RowFilter;
  private readonly looseIds: LooseIds;
  private readonly pairedContent: PairedContent;
  private readonly spareValues: SpareValues;
  private readonly filterShares: FilterShares | undefined;
  private readonly sharedExamples: SharedExamples | undefined;
  private readonly duplicateShards: DuplicateShards | undefined;
  private file!: CurrentFile;
  /** A summary has none. */
  private steps: FileSteps | undefined;

  /** `idsToKeep` are the numbers of ids whose text an error is known to need. */
  constructor(
    paths: string[],
    private readonly flags: ReadingFlags,
    private readonly demands: Demands,
    private readonly sink: LossSink,
    private readonly remarks: RemarkCollector,
    idsToKeep?: number[],
  ) {
    const { shards = false, repeats, where = [] } = flags;
    this.roster = new Roster(paths, shards, demands.oneModelPerFile === true);
    this.joinsFiles = this.roster.sideBySide && demands.aligned === true;
    this.numbers = new ExampleNumbers({ ...numberingRules(flags, demands, this.joinsFiles), idsToKeep }, remarks);
    const names = { hypotheses: this.roster.names, slices: this.sliceNames.names, examples: this.numbers };
    this.pipeline = new LossPipeline(flags, demands, names, sink, remarks);
    this.filter = new RowFilter(where, demands.exactConditions ?? [], flags.missing !== undefined, remarks);
    this.looseIds = new LooseIds(this.joinsFiles, remarks);
    this.pairedContent = new PairedContent(mergeRuleOf(repeats) !== undefined, remarks);
    this.spareValues = new SpareValues(remarks);
    if (demands.aligned && where.length > 0) this.filterShares = new FilterShares();
    if (flags.macro && repeats !== 'independent') this.sharedExamples = new SharedExamples(this.sliceNames.names);
    if (shards && !repeats) this.duplicateShards = new DuplicateShards(remarks);
  }

  beginFile(plan: ReadingPlan, facts: FileFacts): void {
    this.file = { plan, facts, rowTitles: [], digest: this.duplicateShards && new ShardDigest() };
    this.steps = plan.layout === 'summary' ? undefined : this.beginExamples(plan, facts);
  }

  enrolColumns(count: number, titles?: string[]): number[] {
    const place = () => ({ file: this.file.plan.file });
    if (titles && this.steps?.plan.isTurned) this.file.rowTitles = titles;
    return this.roster.namesOfColumns(count, titles).map((name) => this.roster.enrol(name, place));
  }

  enrolRow(title: string | undefined, place: () => Place): number {
    if (this.file.plan.layout !== 'summary') this.file.rowTitles.push(title ?? '');
    return this.roster.enrol(title ?? this.roster.nameOfUnnamed(), place);
  }

  takeMean(hypothesis: number, mean: number, n: number, isZeroOne: boolean): void {
    this.sink.addMean(hypothesis, mean, n, isZeroOne);
    this.file.digest?.addRows([hypothesis], Float64Array.of(mean, n), 2);
  }

  takeAttribute(hypothesis: number, attribute: Attribute, value: number): boolean {
    return this.roster.setAttribute(hypothesis, attribute, value);
  }

  take(block: RowBlock): void {
    const steps = this.steps as FileSteps;
    const { plan, selector, checks, pairs } = steps;
    const { digest } = this.file;
    digest?.addBlock(block);

    // Filter the rows, and check what their text shows. In a long table, each row names its hypothesis.
    const names = pairs?.namesIn(block) ?? [];
    const selection = selector.select(block, pairs && plan.isPicked ? (row) => pairs.isRead(names[row]) : undefined);
    if (block.isFirstPass) {
      checks.follow(block, selection);
      this.followFilterShares(block, selection, pairs, names);
    }

    // Give each row its slot, and read its cells.
    if (block.rowsBefore === 0) steps.nextSlot = 0;
    const arrivals = pairs ? pairs.assignSlots(selection, names) : selection;
    const slots = selection.slots ?? steps.nextSlot;
    steps.nextSlot += selection.count;
    const losses = block.readLosses(selection);
    if (losses.labelTexts)
      selection.slices = Uint32Array.from(losses.labelTexts, (text) => this.sliceNames.numberOf(text));
    digest?.addLosses(losses.values, selection.count * (pairs ? 1 : block.hypotheses.length));

    // Number the examples, which refuses equal ids or gives them one number. Then check what needs those numbers.
    if (block.isFirstPass) {
      this.numbers.introduce(arrivals);
      this.checkNumberedRows(plan, block, selection, slots);
      this.sharedExamples?.follow(block, selection, plan.roles, selector);
    }

    // Fill in missing losses, merge repeats, and hand the losses to the statistics.
    const sliceColumn = typeof plan.roles.slices === 'number' ? plan.roles.slices : undefined;
    if (pairs) {
      for (const part of pairs.split(selection, losses, sliceColumn)) this.passOn(part.block, part.place);
      return;
    }
    const { count: rows, slices } = selection;
    const { values, labels } = losses;
    const slotted = { rows, hypotheses: block.hypotheses, values, examples: slots, slices, labels };
    this.passOn(slotted, (row) => selection.place(row, sliceColumn));
  }

  /** Call it after the last block of a file. `rows` counts its rows, kept or not, or a long table's slots. */
  endRows(): { rows: number; rowTitles: string[] } {
    const { plan, selector, checks, pairs } = this.steps as FileSteps;
    const { rowTitles, facts } = this.file;
    const isId = (text: string) => (pairs ? pairs.index.has(text) : this.numbers.hasId(text));
    checks.finish(selector.emptyRowsPassedOver, isId);
    // A row that a flag names is a hypothesis, whatever it is called.
    if (plan.isTurned && !plan.isPicked && !this.flags.layout)
      refuseHypothesisFooter(rowTitles, facts.placeOfLastRow());
    this.filter.endFile(plan.file);
    pairs?.refuseAbsentHypotheses();
    return { rows: pairs ? pairs.index.size : selector.rowsSeen, rowTitles };
  }

  endFile(): void {
    const { steps, flags } = this;
    const { plan, facts, digest } = this.file;
    for (const { block, place } of steps?.pairs?.missingPairs() ?? []) this.passOn(block, place);
    const examples = steps && this.numbers.endFile();
    if (examples === 0 && !flags.shards) throw noExamples(plan.file, flags);
    this.pairedContent.endFile();
    const rowsAreHypotheses = !steps || flags.transpose === true;
    if (digest && examples !== 0) this.duplicateShards?.check(plan.file, facts, digest, rowsAreHypotheses);
    this.roster.endFile(examples);
    // Files that are not joined have examples of their own, which no later file can add to.
    if (this.roster.sideBySide && !this.joinsFiles) this.pipeline.flush();
  }

  /** Passes over a shard that has no rows. */
  skipFile(): void {
    this.roster.endFile();
  }

  finish(hasSummary: boolean): void {
    if (this.numbers.count === 0 && !hasSummary) throw noExamples('any shard', this.flags);
    this.roster.refuseUnequalSizes();
    this.filterShares?.refuseUnevenFilter();
    this.sharedExamples?.finish(this.remarks);
    this.pipeline.finish();
    this.filter.finish();
    this.sliceNames.noteSimilarNames(this.remarks);
  }

  private beginExamples(plan: ExamplesPlan, facts: FileFacts): FileSteps {
    const { flags } = this;
    const { file, roles } = plan;
    const idColumn = roles.id?.columns.find((column) => column !== 'file');
    const remedy = repeatsRemedy(flags, this.demands);
    const repeatRemedy = roles.repeatAdvice ? [remedy, ' ', roles.repeatAdvice] : remedy;
    const continuesShards = flags.shards === true && this.numbers.count > 0;
    this.numbers.beginFile({
      name: file,
      idColumns: roles.id?.titles ?? [],
      idFlagValues: roles.id?.flagValues,
      placeAt: (location) => facts.placeAt(location, idColumn),
      streams: facts.hasOnePass,
      hasDistinctIds: plan.layout === 'long',
      idsHoldAcrossShards: roles.id?.holdsAcrossShards,
      repeatRemedy,
    });
    this.filter.beginFile(roles.conditions);
    if (!flags.repeats && !continuesShards) this.looseIds.restart();
    if (!continuesShards) this.spareValues.restart();
    this.pairedContent.beginFile(plan);
    const enrol: BlockReceiver['enrolRow'] = (title, place) => this.enrolRow(title, place);
    return {
      plan,
      selector: new RowSelector(roles, this.roster.stem, this.filter, this.sliceNames),
      checks: new RowChecks(plan, flags, repeatRemedy, this.looseIds, this.remarks),
      pairs: plan.layout === 'long' ? new Pairs(plan, flags, enrol, facts.placeAt, remedy) : undefined,
      nextSlot: 0,
    };
  }

  /** The hypotheses of one matrix share their rows, so a filter can treat only files, or a long table's, unlike. */
  private followFilterShares(block: RowBlock, selection: Selection, pairs: Pairs | undefined, names: string[]): void {
    const { filterShares, joinsFiles, roster } = this;
    if (!filterShares || !selection.ids || !(pairs || joinsFiles)) return;
    const isNamedAfterFile = !pairs || (joinsFiles && this.demands.oneModelPerFile);
    filterShares.follow(block, selection, selection.ids, (row) => {
      if (pairs && !pairs.isRead(names[row])) return undefined;
      return isNamedAfterFile ? roster.stem : names[row];
    });
  }

  private checkNumberedRows(
    { file, roles }: ExamplesPlan,
    block: RowBlock,
    selection: Selection,
    slots: Block['examples'],
  ): void {
    if (roles.content.length + roles.spareColumns.length === 0) return;
    const examples = this.numbers.numbersOf(slots, selection.count);
    this.pairedContent.follow(block, selection, examples);
    for (const spare of roles.spareColumns) this.spareValues.follow(file, spare, block, selection, examples);
  }

  /** In `slotted`, the examples are still slots of the current file. */
  private passOn(slotted: Block, place: (row: number) => Place): void {
    slotted.examples = this.numbers.numbersOf(slotted.examples, slotted.rows);
    this.pipeline.add(slotted, place);
  }
}
