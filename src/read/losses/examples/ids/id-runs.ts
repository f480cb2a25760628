/** Ids that are whole numbers and count upward. A run of them at even steps takes the room of one. */
import type { Location } from '../../location.js';

const MOST_RUNS = 4096;

interface Run {
  firstId: number;
  /** The number that the index gave to the first id. The others follow it. */
  firstNumber: number;
  firstLocation: Location;
  length: number;
  idStep: number;
  locationStep: number;
}

export class IdRuns {
  private readonly runs: Run[] = [];
  private last: Run | undefined;

  /** Rows that span several lines each begin a run. Once there are many, the index locates ids by row and not by line. */
  get isCrowded(): boolean {
    return this.runs.length >= MOST_RUNS / 4;
  }

  /** Takes `count` ids that rise by 1 from `id`, which is above all before. It gives false if there is no room. */
  add(id: number, number: number, location: Location, count = 1, locationStep = 0): boolean {
    const run = this.last;
    if (run && run.firstNumber + run.length === number) {
      if (run.length === 1) {
        run.idStep = id - run.firstId;
        run.locationStep = location - run.firstLocation;
      }
      const followsRun =
        id === run.firstId + run.length * run.idStep && location === run.firstLocation + run.length * run.locationStep;
      if (followsRun && (count === 1 || (run.idStep === 1 && run.locationStep === locationStep))) {
        run.length += count;
        return true;
      }
    }
    if (this.runs.length === MOST_RUNS) return false;
    this.last = { firstId: id, firstNumber: number, firstLocation: location, length: count, idStep: 1, locationStep };
    this.runs.push(this.last);
    return true;
  }

  numberOf(id: number): number | undefined {
    const run = this.lastRunFrom('firstId', id);
    if (!run) return undefined;
    const steps = (id - run.firstId) / run.idStep;
    return steps < run.length && Number.isInteger(steps) ? run.firstNumber + steps : undefined;
  }

  /** The id that has this number, if a run holds it. */
  entry(number: number): { id: number; location: Location } | undefined {
    const run = this.lastRunFrom('firstNumber', number);
    if (!run || number >= run.firstNumber + run.length) return undefined;
    const steps = number - run.firstNumber;
    return { id: run.firstId + steps * run.idStep, location: run.firstLocation + steps * run.locationStep };
  }

  /** The last run that starts at or before this id or number. */
  private lastRunFrom(key: 'firstId' | 'firstNumber', value: number): Run | undefined {
    const { runs } = this;
    let low = 0;
    let high = runs.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const start = key === 'firstId' ? runs[middle].firstId : runs[middle].firstNumber;
      if (start <= value) low = middle + 1;
      else high = middle;
    }
    return low > 0 ? runs[low - 1] : undefined;
  }
}
