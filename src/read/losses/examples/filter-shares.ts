/**
 * Where rows are paired, a filter must treat the hypotheses alike. One that keeps only the tries that finished, say,
 * drops more of one model's tries on the hard examples, and so flatters that model.
 */
import type { Keys } from '../../../formats/keys.js';
import { withRoom } from '../../../numeric/sums.js';
import { flag, InputError, words } from '../../../problem/errors.js';
import { counted, grouped, quote } from '../../../problem/words.js';
import type { RowBlock } from '../row-block.js';
import { Selection } from '../selection.js';
import { EMPTY_ROW, quoteId } from './ids/arrivals.js';
import { IdIndex, INDEX_FULL, NO_ID } from './ids/id-index.js';

/** For one model, by id: how many rows it has, and how many of them the filter keeps. */
interface RowCounts {
  model: string;
  all: Uint32Array;
  kept: Uint32Array;
}

const isKept = (counts: RowCounts, id: number) => counts.kept[id] > 0;

function haveSameShare(one: RowCounts, oneId: number, other: RowCounts, otherId: number): boolean {
  return one.kept[oneId] * other.all[otherId] === other.kept[otherId] * one.all[oneId];
}

export class FilterShares {
  /** It has the ids of the rows that were dropped too. */
  private readonly index = new IdIndex(true);
  private readonly models = new Map<string, RowCounts>();

  /** `modelOf` names the model of a row, or gives undefined for one that is not read. */
  follow(block: RowBlock, selection: Selection, ids: Keys, modelOf: (row: number) => string | undefined): void {
    const keptRows = new Uint8Array(block.rows);
    for (let i = 0; i < selection.count; i++) if (selection.rows[i] !== EMPTY_ROW) keptRows[selection.rows[i]] = 1;
    const firstNew = this.index.size;
    const numbers = this.index.addAll(Selection.whole(block, block.rows, block.rowsBefore), ids);
    for (let row = 0; row < block.rows; row++) {
      const id = numbers ? numbers[row] : firstNew + row;
      const model = modelOf(row);
      if (model === undefined || id === NO_ID || id === INDEX_FULL) continue;
      const counts = this.countsOf(model, id);
      counts.all[id]++;
      counts.kept[id] += keptRows[row];
    }
  }

  /** A share that is the same for every id, as with one of a harness's filters, favours no model. */
  refuseUnevenFilter(): void {
    const models = [...this.models.values()];
    if (!models.some((counts) => this.variesBetweenIds(counts))) return;
    for (let id = 0; id < this.index.size; id++) {
      const [first, ...others] = models.filter((counts) => isKept(counts, id));
      const other = others.find((counts) => !haveSameShare(first, id, counts, id));
      if (other) throw this.unevenFilter(id, first, other);
    }
  }

  private countsOf(model: string, id: number): RowCounts {
    let counts = this.models.get(model);
    if (!counts) {
      counts = { model, all: new Uint32Array(0), kept: new Uint32Array(0) };
      this.models.set(model, counts);
    }
    counts.all = withRoom(counts.all, id + 1);
    counts.kept = withRoom(counts.kept, id + 1);
    return counts;
  }

  private variesBetweenIds(counts: RowCounts): boolean {
    const firstKept = counts.kept.findIndex((rows) => rows > 0);
    return counts.kept.some((rows, id) => rows > 0 && !haveSameShare(counts, id, counts, firstKept));
  }

  private unevenFilter(id: number, one: RowCounts, other: RowCounts): InputError {
    const text = this.index.textOf(id);
    const share = ({ model, all, kept }: RowCounts) =>
      `${grouped(kept[id])} of ${counted(all[id], 'row')} for ${quote(model)}`;
    const fault = words`${flag('where')} treats the models unlike: of ${text === undefined ? 'one id' : `the id ${quoteId(text)}`} it keeps ${share(one)}, and ${share(other)}.`;
    const remedy = words`Filter only by what describes the examples. Count a try that failed to finish as wrong, or leave its loss empty and pass ${flag('missing')} worst.`;
    return new InputError('mismatch', fault, { remedy });
  }
}
