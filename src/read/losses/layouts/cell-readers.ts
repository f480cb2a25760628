/** Chooses the reader for some columns of a plan. */
import type { Table } from '../../../formats/table.js';
import type { ClassNumbers } from '../class-numbers.js';
import type { ExamplesPlan, LossColumn } from '../detect/plan.js';
import type { RemarkCollector } from '../remarks.js';
import type { ReadingFlags } from '../request.js';
import type { CellReader, CellRules } from './cell-reader.js';
import type { LabelFile } from './label-file.js';
import { NumberReader } from './number-reader.js';

/** What reading predictions takes, beside the plan. */
export interface PredictionSetup {
  lossFunction: NonNullable<ReadingFlags['lossFunction']>;
  labelFile?: LabelFile;
  /** It is present where a statistic needs the classes themselves. */
  classNumbers?: ClassNumbers;
  /** The table can give the predictions as text. The columns of an array cannot. */
  hasTextColumns: boolean;
}

export type ReaderMaker = (losses: LossColumn[]) => CellReader;

export function numberReaders(table: Table, rules: CellRules): ReaderMaker {
  return (losses) => {
    const columns = losses.map(({ column }) => column);
    const areScores = losses.map(({ isScore }) => isScore);
    return new NumberReader(table, columns, areScores, rules);
  };
}

/** These readers are loaded only when there are predictions. */
export async function predictionReaders(
  table: Table,
  plan: ExamplesPlan,
  rules: CellRules,
  { lossFunction, labelFile, classNumbers, hasTextColumns }: PredictionSetup,
  remarks: RemarkCollector,
): Promise<ReaderMaker> {
  const { ClassReader } = await import('./class-reader.js');
  const { PredictionReader } = await import('./prediction-reader.js');
  const { WordReader } = await import('./word-reader.js');
  const labels = plan.labels?.column ?? (labelFile as LabelFile);
  const labelsAreSlices = plan.roles.slices === 'labels';
  const comparesWords =
    plan.labels?.areWords && hasTextColumns && lossFunction === 'zero-one' && !rules.valueMap && !classNumbers;
  return (losses) => {
    const columns = losses.map(({ column }) => column);
    const classes = new ClassReader(table, rules, remarks);
    if (comparesWords && typeof labels === 'number') return new WordReader(columns, labels, rules, classes);
    return new PredictionReader(
      table,
      { columns, labels, lossFunction, labelsAreSlices, classNumbers },
      rules,
      classes,
    );
  };
}
