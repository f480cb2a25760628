/** The file of `--scores`: a table or an array of class scores, or JSON records. Examples are read as they are used. */

import { withFile } from '../../formats/file.js';
import type { Distribution } from '../../predictors/decoding.js';
import type { ScoredChain, ScoredList } from '../../predictors/surrogates.js';
import { InputError } from '../../problem/errors.js';
import type { FileRemarks } from '../../problem/predictor-results.js';
import { labelsUnusable } from '../../problem/remarks/predictors.js';
import { flagOf } from '../../problem/vocabulary.js';
import type { JsonRecord } from './json-record.js';
import { refuseTableOptions, type TableOptions, tableOrRecords } from './records.js';
import { classDistribution, distributionOf, forbiddenTruth, scoredOf, truthOf } from './score-records.js';
import { readScoreArray, readScoreTable, type ScoreRow } from './score-rows.js';

interface Visitor {
  needsLabels: boolean;
  onRow(row: ScoreRow): void;
  onRecord(record: JsonRecord): void;
}

function readScores(path: string, options: TableOptions, visitor: Visitor): Promise<FileRemarks> {
  const reading = { label: options.label, needsLabels: visitor.needsLabels, visit: visitor.onRow };
  return withFile(path, options, async (file) => {
    if (file.holds === 'tensors') {
      refuseTableOptions(options, file, true);
      return readScoreArray(file, reading);
    }
    const { table, records } = await tableOrRecords(file, options, ['scores', 'unary', 'marginals', 'outputs']);
    refuseTableOptions(options, file, table !== undefined);
    if (table) return readScoreTable(table, reading);
    await records(visitor.onRecord);
    return { notes: [], guesses: [] };
  });
}

export function withScored(path: string, options: TableOptions, each: (example: ScoredList | ScoredChain) => void) {
  return readScores(path, options, {
    needsLabels: true,
    onRecord: (record) => each(scoredOf(record)),
    onRow(row) {
      const { read, place } = row.label as NonNullable<ScoreRow['label']>;
      const label = read();
      if (!Number.isFinite(row.scores[label])) throw forbiddenTruth(place());
      each({ scores: row.scores, label });
    },
  });
}

/** Decoding itself needs no labels, so those that cannot be used get a note and no error. */
export async function withDistributions(
  path: string,
  options: TableOptions,
  each: (distribution: Distribution, truth?: number[]) => void,
): Promise<FileRemarks> {
  const unusable = { count: 0, firstFault: '' };
  const ifUsable = (readTruth: () => number[] | undefined) => {
    try {
      return readTruth();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unusable.count++;
      unusable.firstFault ||= error.worded(flagOf);
      return undefined;
    }
  };
  const { notes, guesses } = await readScores(path, options, {
    needsLabels: false,
    onRecord(record) {
      const distribution = distributionOf(record);
      each(
        distribution,
        ifUsable(() => truthOf(record, distribution)),
      );
    },
    onRow: ({ scores, place, label }) =>
      each(
        classDistribution(scores, place),
        ifUsable(() => label && [label.read()]),
      ),
  });
  if (unusable.count > 0) notes.push(labelsUnusable(unusable.count, unusable.firstFault));
  return { notes, guesses };
}
