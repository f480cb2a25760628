/** Gives a log's preset in the form that the old reader of losses takes. */
import type { Table } from '../../formats/table.js';
import { saidBy, wantedNames } from '../losses/chosen.js';
import { CELL_FIELDS, columnPicks } from '../losses/column-picks.js';
import type { Job } from '../losses/job.js';
import type { Known } from '../losses/known.js';
import { LogRecognizer } from './log-recognizer.js';

const recognizers = new WeakMap<Job, LogRecognizer>();

export async function readLog(table: Table, job: Job): Promise<Known | undefined> {
  const { reading } = job;
  const recognizer = recognizers.get(job) ?? new LogRecognizer();
  recognizers.set(job, recognizer);
  const given = columnPicks(reading.column, CELL_FIELDS).map(({ name, field }) => ({ name, said: saidBy(field) }));
  const picks = given.length > 0 ? given : (wantedNames(job) ?? []).map(({ name }) => ({ name }));
  const cellsAre = reading.correct ? 'score' : undefined;
  const preset = await recognizer.presetOf(table, { picks, cellsAre, flags: reading });
  if (!preset) return undefined;
  const scores = preset.metrics.filter(({ readAs }) => readAs === 'score').map(({ column }) => column);
  return {
    id: preset.id,
    sharesIds: preset.idsHoldAcrossShards,
    scores: reading.label ? undefined : scores,
    values: preset.grades && [...preset.grades.exact, ...preset.grades.anyCase],
    outcomes: preset.outcomes,
    advice: preset.repeatAdvice,
  };
}
