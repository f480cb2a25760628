/** The best-scoring labellings of a chain. */
import { withRoom } from '../numeric/sums.js';
import { type Chain, FORBIDDEN, type Labels } from './chain.js';

/** One step along a chain: for each state, the best score with which it can be reached from the position before. */
export class BestArrivals {
  /** For each state, that score, and the state that it comes from. */
  scores = new Float64Array(0);
  origins = new Uint32Array(0);
  private states = 0;
  private transition: Float64Array = new Float64Array(0);
  /** For each state, the score of the best transition out of it. */
  private bestExits = new Float64Array(0);

  useTransitionsOf({ states, transition }: Chain): void {
    this.states = states;
    this.transition = transition;
    this.scores = withRoom(this.scores, states);
    this.origins = withRoom(this.origins, states);
    this.bestExits = withRoom(this.bestExits, states);
    for (let from = 0; from < states; from++) {
      let best = FORBIDDEN;
      for (let move = from * states; move < (from + 1) * states; move++) best = Math.max(best, transition[move]);
      this.bestExits[from] = best;
    }
  }

  /**
   * The scores of the position before start at `first` in `table`. A tie goes to the origin with more `wrong` positions
   * behind it, and then to the first.
   */
  step(table: Float64Array, first: number, wrong?: Uint32Array): void {
    const { states, transition, bestExits, scores, origins } = this;
    let leader = 0;
    for (let from = 1; from < states; from++) if (table[first + from] > table[first + leader]) leader = from;
    let leastArrival = Number.POSITIVE_INFINITY;
    for (let to = 0; to < states; to++) {
      scores[to] = table[first + leader] + transition[leader * states + to];
      origins[to] = leader;
      if (scores[to] < leastArrival) leastArrival = scores[to];
    }
    for (let from = 0; from < states; from++) {
      const start = table[first + from];
      // Most states lie so far behind the leader that no transition can make up for it.
      if (from === leader || start === FORBIDDEN || start + bestExits[from] < leastArrival) continue;
      for (let to = 0, move = from * states; to < states; to++, move++) {
        const score = start + transition[move];
        if (score < scores[to]) continue;
        if (score === scores[to]) {
          const moreWrong = wrong ? wrong[first + from] - wrong[first + origins[to]] : 0;
          if (moreWrong < 0 || (moreWrong === 0 && from > origins[to])) continue;
        }
        scores[to] = score;
        origins[to] = from;
      }
    }
  }
}

/** Viterbi's algorithm. It keeps its tables between calls, since a certificate makes millions. */
export class Viterbi {
  private readonly arrivals = new BestArrivals();
  /** For each position and state: the best score up to there, its wrong positions, and the state before. */
  private scores = new Float64Array(0);
  private wrong = new Uint32Array(0);
  private before = new Uint32Array(0);

  /**
   * The best score when each position that differs from `truth` earns `bonus`, and how many differ: the most, among
   * ties. Writes that labelling into `path`.
   */
  solve(chain: Chain, truth?: Labels, bonus = 0, path?: Labels): { score: number; wrong: number } {
    const { states, unary } = chain;
    const length = unary.length / states;
    this.scores = withRoom(this.scores, unary.length);
    this.wrong = withRoom(this.wrong, unary.length);
    this.before = withRoom(this.before, unary.length);
    const { arrivals, scores, wrong, before } = this;
    arrivals.useTransitionsOf(chain);
    for (let position = 0, here = 0; position < length; position++, here += states) {
      if (position > 0) arrivals.step(scores, here - states, wrong);
      for (let state = 0; state < states; state++) {
        const differs = truth !== undefined && truth[position] !== state ? 1 : 0;
        const origin = arrivals.origins[state];
        scores[here + state] = (position > 0 ? arrivals.scores[state] : 0) + unary[here + state] + bonus * differs;
        wrong[here + state] = (position > 0 ? wrong[here - states + origin] : 0) + differs;
        before[here + state] = origin;
      }
    }
    const last = unary.length - states;
    let end = last;
    for (let at = last + 1; at < unary.length; at++)
      if (scores[at] > scores[end] || (scores[at] === scores[end] && wrong[at] > wrong[end])) end = at;
    if (path) {
      path[length - 1] = end - last;
      for (let position = length - 1; position > 0; position--)
        path[position - 1] = before[position * states + path[position]];
    }
    return { score: scores[end], wrong: wrong[end] };
  }
}
