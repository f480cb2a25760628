/** Every wrong vote, with its class, by example. The weights are known only later, and voters arrive in any order. */
import { withRoom } from '../numeric/sums.js';
import type { Block } from './block.js';

/** The class of a wrong vote where no label was given. Known classes are counted from 1. */
export const UNKNOWN_CLASS = 0;

/** The wrong votes on one example. Only the first `count` entries of the arrays belong to it. */
export interface ExampleVotes {
  count: number;
  voters: Uint32Array;
  classes: Uint32Array;
}

/** How a posterior's wrong weight on one example is spread. Votes of unknown class join the heaviest wrong class. */
export interface WrongWeights {
  total: number;
  heaviest: number;
  sumOfSquares: number;
}

export class WrongVotes {
  count = 0;
  /** Some block came without its labels. */
  lacksLabels = false;
  /** Some wrong vote is of unknown class. */
  hasUnknownClass = false;
  /** The votes of an example form a chain, from its latest to its first. Votes are counted from 1, and 0 ends a chain. */
  private latest = new Uint32Array(0);
  private previous = new Uint32Array(0);
  private voters = new Uint32Array(0);
  private classes = new Uint32Array(0);
  private largestClass = 0;

  addBlock({ rows, hypotheses, values, absent, examples, labels }: Block): void {
    if (!labels) this.lacksLabels = true;
    for (let row = 0, at = 0; row < rows; row++) {
      const example = typeof examples === 'number' ? examples + row : examples[row];
      for (let column = 0; column < hypotheses.length; column++, at++) {
        if (values[at] === 0 || absent?.[at]) continue;
        const isKnown = labels && !labels.missing?.[at];
        this.add(example, hypotheses[column], isKnown ? labels.predicted[at] + 1 : UNKNOWN_CLASS);
      }
    }
  }

  private add(example: number, voter: number, wrongClass: number): void {
    const vote = ++this.count;
    if (example >= this.latest.length) this.latest = withRoom(this.latest, example + 1);
    if (vote >= this.voters.length) {
      this.previous = withRoom(this.previous, vote + 1);
      this.voters = withRoom(this.voters, vote + 1);
      this.classes = withRoom(this.classes, vote + 1);
    }
    this.previous[vote] = this.latest[example];
    this.latest[example] = vote;
    this.voters[vote] = voter;
    this.classes[vote] = wrongClass;
    this.largestClass = Math.max(this.largestClass, wrongClass);
    if (wrongClass === UNKNOWN_CLASS) this.hasUnknownClass = true;
  }

  /** Visits each example on which some voter errs. */
  forEachExample(voterCount: number, visit: (votes: ExampleVotes) => void): void {
    const votes = { count: 0, voters: new Uint32Array(voterCount), classes: new Uint32Array(voterCount) };
    for (const latest of this.latest) {
      votes.count = 0;
      for (let vote = latest; vote > 0; vote = this.previous[vote]) {
        votes.voters[votes.count] = this.voters[vote];
        votes.classes[votes.count] = this.classes[vote];
        votes.count++;
      }
      if (votes.count > voterCount) throw new Error('A voter has two losses on one example.');
      if (votes.count > 0) visit(votes);
    }
  }

  /** The same, with the votes weighted by `masses`. */
  forEachWeighted(masses: Float64Array, visit: (weights: WrongWeights) => void): void {
    const ofClass = new Float64Array(this.largestClass + 1);
    this.forEachExample(masses.length, ({ count, voters, classes }) => {
      for (let i = 0; i < count; i++) ofClass[classes[i]] += masses[voters[i]];
      const unknown = ofClass[UNKNOWN_CLASS];
      ofClass[UNKNOWN_CLASS] = 0;
      let total = unknown;
      let heaviest = 0;
      let sumOfSquares = 0;
      for (let i = 0; i < count; i++) {
        const weight = ofClass[classes[i]];
        // Clearing the class counts it only once, and leaves it ready for the next example.
        ofClass[classes[i]] = 0;
        total += weight;
        heaviest = Math.max(heaviest, weight);
        sumOfSquares += weight * weight;
      }
      visit({ total, heaviest: heaviest + unknown, sumOfSquares: sumOfSquares + unknown * (2 * heaviest + unknown) });
    });
  }
}
