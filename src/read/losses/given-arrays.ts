/**
 * The layout of a program's arrays. Their values are what they are, so there is nothing to detect. They are numbered,
 * checked and merged by the same steps as the rows of a file.
 */
import { flag, usage, words } from '../../problem/errors.js';
import { mergeRuleOf } from '../../problem/fields/reading.js';
import type { Data } from '../../problem/problem.js';
import type { ReadingSummary } from '../../problem/reading-summary.js';
import type { BlockNeeds, Labels, LossSink } from '../../statistics/block.js';
import type { Origin } from '../../statistics/tally.js';
import { broughtIntoRange, cellRangeOf, lossOfScore } from './cell-range.js';
import { type Class, ClassNumbers } from './class-numbers.js';
import { ExampleNumbers } from './examples/example-numbers.js';
import { givesGradedLosses } from './examples/held-losses.js';
import { idTextsOf } from './examples/ids/arrivals.js';
import { LossPipeline } from './examples/loss-pipeline.js';
import { repeatsRemedy } from './examples/repeated-ids.js';
import { atRow, type Location, unpacked } from './location.js';
import { RemarkCollector } from './remarks.js';
import type { ReadingFlags } from './request.js';

/** One hypothesis's cells. They are classes where there are labels, and otherwise numbers. */
export interface GivenColumn {
  name: string;
  cells(): ArrayLike<Class>;
  /** How a program would write the cell of this row, as in `losses["svm"][3]`. */
  cellName(row: number): string;
}

/** Each array has one entry for each row. */
export interface GivenArrays {
  rows: number;
  columns: GivenColumn[];
  ids?: string[];
  labels?: Class[];
  slices?: string[];
}

export interface ArrayLosses extends Origin, Required<Pick<Data, 'assumptions' | 'notes'>> {
  slices?: string[];
  /** It is absent where the arrays were losses, and were taken as they are. */
  read?: ReadingSummary;
}

function numberExamples({ rows, ids }: GivenArrays, flags: ReadingFlags, remarks: RemarkCollector): ExampleNumbers {
  const { repeats } = flags;
  if (mergeRuleOf(repeats) && !ids)
    usage(words`${flag('repeats')} ${repeats ?? ''} needs ${flag('id')}: an array with the id of each row.`);
  const numbers = new ExampleNumbers({ repeats, keepsTexts: true }, remarks);
  const placeAt = (location: Location) => ({ file: `id[${(unpacked(location).row ?? 1) - 1}]` });
  numbers.beginFile({ name: 'losses', idColumns: ids ? ['id'] : [], placeAt, repeatRemedy: repeatsRemedy(flags, {}) });
  numbers.introduce({
    count: rows,
    ids: ids && idTextsOf(ids),
    rows: new Int32Array(rows).map((_, row) => row),
    location: (row) => atRow(row + 1),
    position: (row) => row,
  });
  return numbers;
}

function lossesOfNumbers(column: GivenColumn, flags: ReadingFlags): Float64Array {
  const range = cellRangeOf(flags);
  const meaning = range.isFromScoreRange ? 'score' : 'loss';
  const values = new Float64Array(column.cells() as ArrayLike<number>);
  for (let row = 0; row < values.length; row++) {
    if (values[row] < range.low || values[row] > range.high)
      values[row] = broughtIntoRange(values[row], meaning, range, () => ({ file: column.cellName(row) }));
    if (meaning === 'score') values[row] = lossOfScore(values[row], range);
  }
  return values;
}

function summaryOf({ scoreRange, repeats }: ReadingFlags, { merged }: LossPipeline): ReadingSummary | undefined {
  const rule = mergeRuleOf(repeats);
  if (!scoreRange && !rule) return undefined;
  const direction = { better: scoreRange ? 'higher' : 'lower', guessed: false } as const;
  return rule ? { direction, repeats: { rule, tries: merged?.tries } } : { direction };
}

export function readArrays(given: GivenArrays, flags: ReadingFlags, needs: BlockNeeds, sink: LossSink): ArrayLosses {
  const { rows, columns } = given;
  const { maxLoss = 1 } = flags;
  const remarks = new RemarkCollector();
  const names = columns.map(({ name }) => name);
  const sliceNumbers = new ClassNumbers();
  const slices = given.slices && Uint32Array.from(given.slices, (name) => sliceNumbers.numberOf(name));
  const classes = new ClassNumbers();
  const numbered = (cells: ArrayLike<Class>) => Uint32Array.from(cells, (cell) => classes.numberOf(cell));
  const truth = given.labels && numbered(given.labels);

  const numbers = numberExamples(given, flags, remarks);
  const examples = numbers.numbersOf(0, rows);
  const pipeline = new LossPipeline(
    flags,
    needs,
    { hypotheses: names, slices: sliceNumbers.names, examples: numbers },
    sink,
    remarks,
  );
  for (const [hypothesis, column] of columns.entries()) {
    const labels: Labels | undefined = truth && { truth, predicted: numbered(column.cells()) };
    const values = labels
      ? Float64Array.from(labels.predicted, (predicted, row) => (predicted === labels.truth[row] ? 0 : maxLoss))
      : lossesOfNumbers(column, flags);
    const block = {
      rows,
      hypotheses: [hypothesis],
      values,
      examples,
      slices,
      labels: needs.labels ? labels : undefined,
    };
    pipeline.add(block, (row) => ({ file: column.cellName(row) }));
  }
  pipeline.finish();
  return {
    names,
    slices: slices && sliceNumbers.names,
    classes: truth && classes.names,
    graded: givesGradedLosses(flags.repeats),
    scores: flags.scoreRange !== undefined,
    read: summaryOf(flags, pipeline),
    assumptions: remarks.assumptions,
    notes: remarks.notes,
  };
}
