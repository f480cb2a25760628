/** The values of `--column`: `field=name`, or a name alone. */
import { foldName } from '../../../problem/words.js';

export interface ColumnPick {
  /** It is folded, and absent for a name alone. */
  field?: string;
  name: string;
}

/** The fields that say what the cells of a column hold. */
export const CELL_FIELDS = ['loss', 'risk', 'score'];

/** A name may hold `=` itself, as `lr=0.1` does. So only a known field is split off, and never from one of the `titles`. */
export function columnPicks(values: string[] | undefined, fields: string[], titles: string[] = []): ColumnPick[] {
  return (values ?? []).map((value) => {
    const [, field = '', name] = /^([^=]*)=(.*)$/s.exec(value) ?? [];
    const isTitle = titles.includes(value) && !titles.includes(name);
    const hasField = fields.includes(foldName(field)) && !isTitle;
    return hasField ? { field: foldName(field), name: name.trim() } : { name: value.trim() };
  });
}

/** What a flag has said that some cells are. */
export type CellsAre = 'loss' | 'score';

export function saidBy(field: string | undefined): CellsAre | undefined {
  if (field === undefined) return undefined;
  return field === 'score' ? 'score' : 'loss';
}
