/** Takes one file after another through the stages: detect, its layout, and the examples stage. */
import type { OpenOptions } from '../../formats/content.js';
import type { OpenFile } from '../../formats/file.js';
import type { Table } from '../../formats/table.js';
import type { InputError } from '../../problem/errors.js';
import type { LogRecognizer } from '../harnesses/log-recognizer.js';
import type { Grades, LogRequest } from '../harnesses/preset.js';
import { cellRangeOf } from './cell-range.js';
import { ClassNumbers } from './class-numbers.js';
import { describeFile, type FileDescription } from './describe.js';
import type { FileRequest } from './detect/file-request.js';
import type { ExamplesPlan, LossColumn, MatrixPlan } from './detect/plan.js';
import { reviewForm, reviewHypotheses } from './detect/review.js';
import type { Examples, FileFacts } from './examples/examples.js';
import { placeInTable } from './layouts/batch-rows.js';
import type { CellRules } from './layouts/cell-reader.js';
import { numberReaders, predictionReaders } from './layouts/cell-readers.js';
import { readLong, readMatrix } from './layouts/example-rows.js';
import type { LabelFile } from './layouts/label-file.js';
import { readSummary } from './layouts/summary.js';
import { placeOfColumn, readTransposed } from './layouts/transposed.js';
import { type PlannedTable, planArrays, planRows } from './planned-table.js';
import type { RemarkCollector } from './remarks.js';
import { acceptsMissing, type Demands, type ReadingFlags } from './request.js';
import { gradesOfFlag, valueMapOf } from './value-map.js';

/** Up to this size, following a few more columns of text costs some hundredths of a second at most. */
const SMALL_FILE_BYTES = 2 * 2 ** 20;

export class FileReader {
  /** It is present where a statistic needs the predicted classes. */
  readonly classNumbers: ClassNumbers | undefined;
  labelFile: LabelFile | undefined;
  filesOpened = 0;
  private logs: LogRecognizer | undefined;

  constructor(
    private readonly flags: ReadingFlags,
    private readonly demands: Demands,
    private readonly examples: Examples,
    private readonly remarks: RemarkCollector,
    private readonly progress: OpenOptions['progress'],
  ) {
    if (demands.labels && flags.label !== undefined) this.classNumbers = new ClassNumbers();
  }

  /** It gives undefined for a shard with no rows. */
  async read(file: OpenFile): Promise<FileDescription | undefined> {
    const { flags, examples, remarks } = this;
    const request = this.requestFor(file);
    const planned =
      file.holds === 'tensors'
        ? await planArrays(file, request, this.demands.keyIsShared, remarks)
        : await planRows(file, request, (table, asked) => this.presetOf(table, asked), remarks);
    if (!planned) {
      examples.skipFile();
      return undefined;
    }
    const { plan, table, source, sample } = planned;
    let description: FileDescription;
    if (plan.layout === 'summary') {
      examples.beginFile(plan, this.factsOf(planned, true));
      await readSummary(table, plan, cellRangeOf(flags), examples, remarks);
      examples.endFile();
      description = describeFile(plan, [], flags);
    } else description = await this.readExamples(planned, plan);
    reviewForm(source, sample, remarks);
    return description;
  }

  private requestFor(file: OpenFile): FileRequest {
    const { flags, demands, examples } = this;
    const index = this.filesOpened++;
    const isBesideOthers = examples.roster.sideBySide;
    return {
      flags,
      models: isBesideOthers ? demands.models?.slice(index, index + 1) : demands.models,
      n: demands.n,
      needsExamples: demands.perExample === true,
      isBesideOthers,
      needsSeveralModels: demands.compared === true && !isBesideOthers,
      isJoined: examples.joinsFiles,
      isAligned: demands.aligned === true,
      isSmallFile: file.size !== undefined && file.size <= SMALL_FILE_BYTES,
      // One of the files that are joined is enough to give the slices.
      mayLackSlices: examples.joinsFiles && (index === 0 || examples.sliceNames.names.length > 0),
      firstShardId: examples.numbers.idTitle,
      labelsInFile: (noColumn) => this.firstLabelsInFile(noColumn),
    };
  }

  /** One recognizer serves all the files, since it remembers their tasks. */
  private async presetOf(table: Table, request: LogRequest) {
    this.logs ??= new (await import('../harnesses/log-recognizer.js')).LogRecognizer();
    return this.logs.presetOf(table, request);
  }

  private async firstLabelsInFile(noColumn: InputError) {
    const { flags, demands, progress, remarks } = this;
    const { readLabelFile } = await import('./layouts/label-file.js');
    const rules = this.cellRules(gradesOfFlag(flags.values));
    this.labelFile ??= await readLabelFile(flags, rules, { folder: demands.folder, progress }, remarks);
    if (!this.labelFile) throw noColumn;
    return this.labelFile.labels.slice(0, 10_000);
  }

  private cellRules(grades: Grades | undefined): CellRules {
    const { flags } = this;
    return {
      range: cellRangeOf(flags),
      valueMap: valueMapOf(grades),
      acceptsMissing: acceptsMissing(flags),
      acceptsMissingLabel: flags.missing !== undefined,
      missingAdvice: this.demands.missingAdvice,
    };
  }

  private factsOf({ plan, table, header, sample }: PlannedTable, hasOnePass: boolean): FileFacts {
    if (plan.layout === 'transposed') {
      const placeOfLastRow = () => table.at(plan.nameColumn);
      return { header, sample, hasOnePass, placeOfLastRow, placeAt: (location) => placeOfColumn(plan.file, location) };
    }
    const placeOfLastRow = () => table.at(table.header && table.header.length - 1, 0, 0);
    return {
      header,
      sample,
      hasOnePass,
      placeOfLastRow,
      placeAt: (location, column) => placeInTable(table, location, column),
    };
  }

  /** The groups in which a matrix's columns are read, unless they are all read at once. */
  private passesOf({ passes }: PlannedTable, { losses }: MatrixPlan): number[][] | undefined {
    const { lossFunction, where, missing } = this.flags;
    const groups = lossFunction === 'top-1' ? undefined : passes?.(losses.map(({ column }) => column));
    // Whether such a filter keeps a row depends on all its losses, so they must be seen together.
    return groups && where && missing ? [groups.flat()] : groups;
  }

  private async readExamples(planned: PlannedTable, plan: ExamplesPlan): Promise<FileDescription> {
    const { flags, examples, remarks, classNumbers } = this;
    const { table } = planned;
    const { lossFunction = 'zero-one' } = flags;
    const rules = this.cellRules(plan.grades);
    const labelFile = plan.labels && plan.labels.column === undefined ? this.labelFile : undefined;
    const setup = { lossFunction, labelFile, classNumbers, hasTextColumns: !planned.isOneArray };
    const readerFor = plan.labels
      ? await predictionReaders(table, plan, rules, setup, remarks)
      : numberReaders(table, rules);
    const passes = plan.layout === 'matrix' ? this.passesOf(planned, plan) : undefined;
    const hasOnePass = plan.layout === 'matrix' && (passes?.length ?? 1) === 1;

    examples.beginFile(plan, this.factsOf(planned, hasOnePass));
    labelFile?.beginFile(plan.roles.id !== undefined, remarks);
    let withTruths: LossColumn[];
    if (plan.layout === 'long') withTruths = await readLong(table, plan, readerFor, examples);
    else if (plan.layout === 'transposed')
      withTruths = await readTransposed(table, plan, rules, flags, examples, remarks);
    else
      withTruths = await readMatrix(table, plan, { passes, isOneModel: lossFunction === 'top-1' }, readerFor, examples);
    const { rowTitles, rows } = examples.endRows();
    labelFile?.endFile(rows);

    const reviewed = reviewHypotheses(table, plan, { rowTitles, withTruths }, flags, remarks);
    examples.endFile();
    return describeFile(reviewed, rowTitles, flags);
  }
}
