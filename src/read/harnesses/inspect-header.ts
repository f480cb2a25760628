/** What the header of an Inspect log says about its run, and the checks that follow from it. */
import { type Cell, cellText } from '../../formats/cells.js';
import type { Revision } from '../../formats/json/json-table.js';
import type { Table } from '../../formats/table.js';
import { faultAt, flag, type InputError, type Text, words } from '../../problem/errors.js';
import { counted, grouped, quote } from '../../problem/words.js';
import { itemsOf, valueAt } from './harness.js';

/** The header is whole only after the last record, since some of its entries may follow the samples. */
export class InspectHeader {
  constructor(private readonly table: Table) {}

  private at(...keys: string[]): Cell {
    return valueAt(this.table.siblingEntries, ...keys);
  }

  get task(): string | undefined {
    const task = this.at('eval', 'task');
    return task === undefined ? undefined : cellText(task);
  }

  get sampleIds() {
    return itemsOf(this.at('eval', 'dataset', 'sample_ids'));
  }

  get epochs(): number {
    return Number(this.at('eval', 'config', 'epochs') ?? 1);
  }

  get reducers(): string[] {
    return itemsOf(this.at('eval', 'config', 'epochs_reducer')).map(cellText);
  }

  /** Each sample counts once for every epoch. */
  get totalSamples(): number {
    return Number(this.at('results', 'total_samples') ?? 0) || this.sampleIds.length * this.epochs;
  }

  /** The scores that the run reports. Where a scorer gives several aspects, `name` is that of the aspect. */
  get scores(): { scorer: string; name: string }[] {
    return itemsOf(this.at('results', 'scores')).map((score) => ({
      scorer: cellText(valueAt(score, 'scorer') ?? valueAt(score, 'name')),
      name: cellText(valueAt(score, 'name')),
    }));
  }

  /** Refuses a run that did not succeed. Until the header `isWhole`, its status may be yet to come. */
  checkStatus(isWhole: boolean): void {
    const status = this.at('status');
    const mayBeAbsent = !isWhole || this.task === undefined;
    if (status === 'success' || (status === undefined && mayBeAbsent)) return;
    const fault = `the run's status is ${quote(cellText(status ?? 'not given'))}, not "success". The samples that finished are no fair draw.`;
    throw faultAt({ file: this.table.name }, 'value', fault, 'Complete it with inspect eval-retry.');
  }

  tooFewSamples(count: number, remedy: Text): InputError {
    const fault = `it holds ${counted(count, 'sample')} of the ${grouped(this.totalSamples)} that its header counts, and leaving the others out could bias the result.`;
    return faultAt({ file: this.table.name }, 'mismatch', fault, remedy);
  }

  /**
   * The checks for any list but `samples`. Such a list does not show which samples crashed or were ruled out, so there
   * must be none. `samplesPerRecord` is given where the list must cover all the samples.
   */
  wholeRunCheck(samplesPerRecord?: () => number): Revision {
    const remedy = words`Leave ${flag('records')} out, to read the samples themselves.`;
    let records = 0;
    return {
      needs: [],
      keeps() {
        records++;
        return true;
      },
      end: () => {
        this.checkStatus(true);
        if (this.at('invalidated') === true) {
          const fault = 'some of its samples were marked as invalid, and this list does not show which.';
          throw faultAt({ file: this.table.name }, 'value', fault, remedy);
        }
        const completed = Number(this.at('results', 'completed_samples') ?? this.totalSamples);
        const covered = samplesPerRecord ? Math.min(completed, records * samplesPerRecord()) : completed;
        if (covered < this.totalSamples) throw this.tooFewSamples(covered, remedy);
        return [];
      },
    };
  }
}
