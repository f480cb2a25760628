/** The library's kl inverse against SciPy's brentq: the loops alone, on the same problems. */
import { klInverse } from '../../dist/index.js';
import { atLeast, median, python, requireSame, run } from './measure.mjs';

const PROBLEMS = 20_000;
const PASSES = 30;

function solveAll(risks, budgets, answers) {
  for (let i = 0; i < PROBLEMS; i++) answers[i] = klInverse(risks[i], budgets[i]);
}

function round() {
  const peer = JSON.parse(run(python('kl_inverse.py', PROBLEMS)).stdout);
  const risks = Float64Array.from(peer.problems, ([risk]) => risk);
  const budgets = Float64Array.from(peer.problems, ([, budget]) => budget);
  const answers = new Float64Array(PROBLEMS);
  const start = performance.now();
  for (let pass = 0; pass < PASSES; pass++) solveAll(risks, budgets, answers);
  const seconds = (performance.now() - start) / 1000;
  // brentq stops at an absolute 2e-12.
  for (let i = 0; i < PROBLEMS; i++) requireSame('The kl inverse', answers[i], peer.answers[i], 1e-11 / answers[i]);
  return { ours: (PASSES * PROBLEMS) / seconds, peer: PROBLEMS / peer.seconds };
}

export function klInverseRate() {
  const rounds = Array.from({ length: 5 }, round);
  const rate = (side) => median(rounds.map((result) => result[side]));
  return [atLeast('kl inverse / brentq', rate('ours'), rate('peer'), 30, '/s')];
}
