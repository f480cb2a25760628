/** What is true of many results together, gathered a result at a time. */
import { CATALOGUE } from '../bounds/catalogue.js';
import type { Plan } from '../problem/plan-result.js';
import type { ReadingSummary } from '../problem/reading-summary.js';
import { assumptionOfAllRuns, noteOfSomeRuns } from '../problem/remarks/reports.js';
import { boundedSlices, type Guess, type Remark, type Result } from '../problem/result.js';
import { conditionOf, resultQualifiers } from './qualifiers.js';
import type { RunNumbers, RunSummary } from './runs.js';
import { NO_EXTENT, probability, scopeOf, sizesOf, widened } from './sentences.js';
import { type UnitSource, unitsOf } from './units.js';
import type { Look } from './view.js';

/** A value that is kept only while every run has the same. */
class Shared<Value> {
  private first: { key: string | undefined; value: Value } | undefined;
  private differs = false;

  add(key: string | undefined, value: Value): void {
    this.first ??= { key, value };
    this.differs ||= key !== this.first.key;
  }

  get value(): Value | undefined {
    return this.differs ? undefined : this.first?.value;
  }
}

/** The runs' assumptions of one id, with the wording that stands for them all. */
interface Assumed {
  wording: Remark;
  coversAll: boolean;
  sameBrief: boolean;
}

const covers = (one: Remark, other: Remark) => one.includes?.text === other.text;

const OPTIONAL_NUMBERS = ['n', 'observed', 'kl', 'complexity', 'test'] as const;

export class Overview {
  private readonly totals = new Map<string, { sum: number; count: number }>();
  private readonly assumptions = new Map<string, Assumed>();
  /** The first note of each kind, with the number of results that have one, and whether all these say the same. */
  private readonly notes = new Map<string, { note: Remark; count: number; sameWords: boolean }>();
  private guesses: Map<string, Guess> | undefined;
  private readonly known = new Set<keyof RunSummary>();
  private readonly reading = new Shared<string | undefined>();
  private readonly scale = new Shared<UnitSource>();
  private readonly qualifiers = new Set<string>();
  private guessedReading: ReadingSummary | undefined;
  private count = 0;
  private range = NO_EXTENT;
  private sizes = NO_EXTENT;
  private confidences = NO_EXTENT;
  private leastSure: Result | Plan | undefined;
  private leader = '';
  private twoSided = false;

  add(result: Result | Plan, numbers: RunNumbers): void {
    const { assumptions, notes, certificate } = result;
    this.count++;
    this.addNumbers(numbers);
    this.addAssumptions(assumptions);
    this.addNotes(notes);
    this.addGuesses(result.guesses);
    if (certificate.confidence < this.confidences[0]) this.leastSure = result;
    this.confidences = widened(this.confidences, certificate.confidence);
    this.leader = certificate.id;
    if ('parts' in result) this.addReading(result);
  }

  addGuesses(guesses: Guess[] | undefined): void {
    if (!guesses) return;
    this.guesses ??= new Map();
    for (const guess of guesses) this.guesses.set(`${guess.id} ${guess.text}`, guess);
  }

  private addNumbers(numbers: RunNumbers): void {
    const { bounds = {}, certificate, lower } = numbers;
    for (const id in bounds) {
      const total = this.totals.get(id) ?? { sum: 0, count: 0 };
      total.sum += bounds[id];
      total.count++;
      this.totals.set(id, total);
    }
    for (const name of OPTIONAL_NUMBERS) if (numbers[name] !== undefined) this.known.add(name);
    this.twoSided ||= lower !== undefined;
    this.range = widened(this.range, certificate as number);
  }

  private addReading(result: Result): void {
    const { reading, read, inputs } = result;
    this.reading.add(reading, reading);
    this.scale.add(inputs.metric ?? inputs.scoreRange?.join(), result);
    // Two are enough to know that the runs differ.
    if (this.qualifiers.size < 2) this.qualifiers.add(resultQualifiers(result));
    if (read?.direction.guessed) this.guessedReading ??= read;
    this.sizes = sizesOf(result).reduce(widened, this.sizes);
  }

  private addAssumptions(assumptions: Remark[]): void {
    for (const remark of assumptions) {
      const kept = this.assumptions.get(remark.id);
      if (!kept) {
        this.assumptions.set(remark.id, { wording: remark, coversAll: true, sameBrief: true });
        continue;
      }
      if (kept.wording.text === remark.text) continue;
      kept.sameBrief &&= kept.wording.brief === remark.brief;
      if (covers(remark, kept.wording)) kept.wording = remark;
      else kept.coversAll &&= covers(kept.wording, remark);
    }
  }

  private addNotes(notes: Remark[]): void {
    // A result may have several notes of one id. They are matched with those of other results by their order.
    const earlier = new Map<string, number>();
    for (const note of notes) {
      const place = earlier.get(note.id) ?? 0;
      earlier.set(note.id, place + 1);
      const key = `${place} ${note.id}`;
      const kept = this.notes.get(key) ?? { note, count: 0, sameWords: true };
      kept.sameWords &&= kept.note.text === note.text;
      kept.count++;
      this.notes.set(key, kept);
    }
  }

  private remarks() {
    const assumptions = [...this.assumptions.values()].map(({ wording, coversAll, sameBrief }) =>
      coversAll ? wording : assumptionOfAllRuns(wording, sameBrief ? wording.brief : undefined),
    );
    const notes = [...this.notes.values()].map(({ note, count, sameWords }) =>
      sameWords && count === this.count ? note : noteOfSomeRuns(note, sameWords, count, this.count),
    );
    return { assumptions, notes, guesses: this.guesses && [...this.guesses.values()] };
  }

  finish(look: Look) {
    const { range, leader, twoSided, known, sizes, confidences } = this;
    const sample = this.leastSure as Result | Plan;
    const bounds = CATALOGUE.flatMap(({ id }) => {
      const total = this.totals.get(id);
      return total ? [{ id, value: total.sum / total.count }] : [];
    });
    const confidence = `${confidences[0] < confidences[1] ? 'at least ' : ''}${probability(sample.budget)}`;
    const remarks = this.remarks();
    const [qualifiers = '', otherQualifiers] = this.qualifiers;
    return {
      ...remarks,
      bounds,
      leader,
      twoSided,
      known,
      range,
      sliced: 'parts' in sample && boundedSlices(sample) !== undefined,
      reading: this.reading.value,
      units: unitsOf(look, this.scale.value),
      qualifiers: otherQualifiers === undefined ? qualifiers : `${qualifiers || otherQualifiers} (this varies by row)`,
      condition: conditionOf(remarks.guesses, this.guessedReading),
      scope: `${scopeOf(sizes, confidence)} for each`,
      maxLoss: sample.inputs.maxLoss ?? 1,
    };
  }
}
