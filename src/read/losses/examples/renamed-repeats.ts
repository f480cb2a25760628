/** pandas renames a header that repeats, so the tries of a question may come with the ids 7, 7.1 and 7.2. */
import type { Keys } from '../../../formats/keys.js';
import { renamedRepeats } from '../../names.js';
import type { Selection } from '../selection.js';
import { hasId } from './ids/arrivals.js';

/** Such ids come from a header, so they are not looked for beyond the rows that a header could have had. */
const MOST_ROWS = 100_000;
const MOST_SUSPECTS = 200;
const [POINT, DIGIT_ONE] = [46, 49];

export class RenamedRepeatFinder {
  /** The ids that end in `.1`, without that ending. */
  private readonly suspects = new Set<string>();
  private rows = 0;

  follow({ rows, count }: Selection, ids: Keys): void {
    if (this.rows > MOST_ROWS) return;
    this.rows += count;
    const { bytes, offsets } = ids;
    for (let i = 0; i < count && this.suspects.size < MOST_SUSPECTS; i++) {
      if (!hasId(ids, rows[i])) continue;
      const end = offsets[rows[i] + 1];
      if (bytes[end - 1] === DIGIT_ONE && bytes[end - 2] === POINT) this.suspects.add(ids.text(rows[i]).slice(0, -2));
    }
  }

  /** Some ids that look like one id and its renamed repeats. `isId` tells whether the file has an id. */
  find(isId: (text: string) => boolean): string[] | undefined {
    const related = [...this.suspects].flatMap((original) => [original, `${original}.1`, `${original}.2`]);
    return renamedRepeats(related.filter(isId));
  }
}
