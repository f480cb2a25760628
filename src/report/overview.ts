/** What is true of many results together, gathered a result at a time. */
import { CATALOGUE } from '../bounds/catalogue.js';
import type { Plan } from '../problem/plan-result.js';
import { briefly, type Remark, type Result } from '../problem/result.js';
import { counted, grouped } from '../problem/words.js';
import { headlineNumber, lowerEnd } from './runs.js';
import { NO_RANGE, probability, scopeOf, sizesOf, widened } from './sentences.js';

const LIKEWISE = ' Likewise for the other rows, with their own numbers.';

/** One assumption for two. A text may be the other with a further condition, which then stands for both. */
function merged(earlier: Remark, { id, text, brief }: Remark): Remark {
  const covers = (one: string, other: string) => one.startsWith(other.slice(0, -1));
  const more = covers(earlier.text, text) || earlier.text.endsWith(LIKEWISE) ? '' : LIKEWISE;
  const both = covers(text, earlier.text) ? text : earlier.text + more;
  return briefly(brief === earlier.brief ? brief : undefined, { id, text: both });
}

export class Overview {
  private readonly sums = new Map<string, { sum: number; count: number }>();
  private readonly assumptions = new Map<string, Remark>();
  /** The first note of each kind, with the number of results that have one, and whether all these say the same. */
  private readonly notes = new Map<string, { note: Remark; count: number; same: boolean }>();
  private count = 0;
  private range = NO_RANGE;
  private sizes = NO_RANGE;
  private confidences = NO_RANGE;
  private leastSure: Result | Plan | undefined;
  private leader = '';
  private twoSided = false;
  private reading: string | undefined;

  /** Returns the number of each of its bounds. */
  add(result: Result | Plan): Record<string, number> {
    const { bounds, assumptions, notes, certificate } = result;
    const numbers: Record<string, number> = {};
    for (const row of bounds) {
      numbers[row.id] = 'value' in row ? row.value : row.n;
      const total = this.sums.get(row.id) ?? { sum: 0, count: 0 };
      total.sum += numbers[row.id];
      if (total.count++ === 0) this.sums.set(row.id, total);
    }
    for (const remark of assumptions) {
      const earlier = this.assumptions.get(remark.id);
      if (earlier?.text !== remark.text) this.assumptions.set(remark.id, earlier ? merged(earlier, remark) : remark);
    }
    const reading = 'reading' in result ? result.reading : undefined;
    this.reading = this.count++ === 0 || reading === this.reading ? reading : undefined;
    this.twoSided ||= lowerEnd(result) !== undefined;
    this.addNotes(notes);
    if (certificate.confidence < this.confidences[0]) this.leastSure = result;
    this.confidences = widened(this.confidences, certificate.confidence);
    this.range = widened(this.range, headlineNumber(result));
    if ('parts' in result) this.sizes = sizesOf(result).reduce(widened, this.sizes);
    this.leader = certificate.id;
    return numbers;
  }

  private addNotes(notes: Remark[]): void {
    const earlier = new Map<string, number>();
    for (const note of notes) {
      const rank = earlier.get(note.id) ?? 0;
      earlier.set(note.id, rank + 1);
      const kept = this.notes.get(`${rank} ${note.id}`) ?? { note, count: 0, same: true };
      kept.same &&= kept.note.text === note.text;
      if (kept.count++ === 0) this.notes.set(`${rank} ${note.id}`, kept);
    }
  }

  finish() {
    const { range, leader, twoSided, reading, sizes, confidences } = this;
    const notes = [...this.notes.values()].map(({ note, count, same }) => {
      const share = ` (${same ? 'So' : 'Likewise'} in ${grouped(count)} of ${counted(this.count, 'row')}.)`;
      return same && count === this.count ? note : { ...note, text: note.text + share };
    });
    const { budget, inputs, certificate } = this.leastSure as Result | Plan;
    const bounds = CATALOGUE.flatMap(({ id }) => {
      const total = this.sums.get(id);
      return total ? [{ id, value: total.sum / total.count }] : [];
    });
    const scope = `${scopeOf(sizes, `${confidences[0] < confidences[1] ? 'at least ' : ''}${probability(budget)}`)} for each`;
    return {
      bounds,
      leader,
      twoSided,
      sliced: 'slice' in certificate,
      reading,
      range,
      scope,
      maxLoss: inputs.maxLoss ?? 1,
      assumptions: [...this.assumptions.values()],
      notes,
    };
  }
}
