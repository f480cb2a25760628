import { expect, test } from 'vitest';
import { sliceVerdicts, verdictOf } from '../../src/engine/verdict.ts';
import { holdout } from '../../src/index.ts';
import { binomial, total, upTo } from '../support/chances.ts';
import { times } from '../support/sampling.ts';

const [n, limit] = [200, 0.1];
const chanceOf = (counts) => total(counts.map((errors) => binomial(errors, n, limit)));

test.each([false, true])('each verdict follows from a binomial tail at the limit (two-sided: %s)', (twoSided) => {
  const share = twoSided ? 0.025 : 0.05;
  for (const errors of upTo(60)) {
    const isRarelySoLow = chanceOf(upTo(errors)) <= share;
    const isRarelySoHigh = chanceOf(upTo(n).slice(errors)) < share;
    const expected = isRarelySoLow ? 'passed' : isRarelySoHigh ? 'failed' : 'undecided';
    expect(verdictOf(holdout({ n, errors, twoSided }), limit).verdict, `${errors} errors`).toBe(expected);
  }
});

test('a bound with no lower end is never failed', () => {
  const losses = { model: times(n, (i) => Number(i < 150)) };
  expect(verdictOf(holdout({ losses }), limit).verdict).toBe('failed');
  expect(verdictOf(holdout({ losses, bound: 'occam-bernstein' }), limit).verdict).toBe('undecided');
});

test.each(['occam-binomial', 'occam-gaffke'])(
  'one failed slice fails %s, although a small one has the worst bound',
  (bound) => {
    const by = times(303, (i) => (i < 200 ? 'bad' : i < 300 ? 'good' : 'tiny'));
    const losses = { model: times(303, (i) => Number(i < 60)) };
    const result = holdout({ losses, by, bound });
    expect(result.certificate.slice).toBe('tiny');
    expect(sliceVerdicts(result, limit).map(({ verdict }) => verdict)).toEqual(['failed', 'passed', 'undecided']);
    expect(verdictOf(result, limit)).toMatchObject({ verdict: 'failed', slice: 'bad' });
    expect(verdictOf(holdout({ losses, by, macro: true }), limit).verdict).toBe('undecided');
  },
);
