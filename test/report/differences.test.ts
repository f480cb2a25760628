/** The sentences of diff and of slices must be true of the numbers in JSON. */
import { expect, test } from 'vitest';
import { json, refusal, run } from '../support/run.ts';

/** Of 200 examples, so many go wrong for the first model alone, and so many for the second. */
const pair = (first, second) => ({
  'l.csv': `part,a,b\n${Array.from({ length: 200 }, (_, i) => `${i < 100 ? 'x' : 'y'},${Number(i < first)},${Number(i >= 200 - second)}\n`).join('')}`,
});
const DIFF = 'diff l.csv --baseline a --candidate b --lower-is-better --repeats independent';
const sentence = (args, files) => run(`${args} --quiet`, { files }).stdout.replaceAll('\n', ' ');
const numbers = (text) => text.match(/\d\.\d+/g).map(Number);

test('diff says better by at least, rounded down', () => {
  const [text, { value }] = [sentence(DIFF, pair(40, 5)), json(DIFF, { files: pair(40, 5) }).certificate];
  expect(text).toContain('"b" is better than "a" by at least');
  expect(-value - numbers(text)[0]).toSatisfy((short) => short >= 0 && short < 1e-4);
});

test('or worse by at most; or that it cannot tell, and how many examples would', () => {
  expect(sentence(DIFF, pair(5, 40))).toMatch(/"b" is worse than "a" by at most 0\.\d+\. $/);
  expect(sentence(`${DIFF} --two-sided`, pair(5, 40))).toMatch(/worse than "a" by at least 0\.\d+ and at most/);
  expect(run(DIFF, { files: pair(12, 10) }).stdout).toMatch(/cannot\stell\swhich\sis\sbetter.*fresh examples/s);
  expect(sentence(DIFF, pair(10, 10))).toMatch(/cannot tell which is better\. $/);
});

test('a margin may be negative, however it is typed', () => {
  const files = pair(40, 5);
  expect(
    ['--margin -0.01', '--margin=-1%', '--margin -0.5'].map((margin) => run(`${DIFF} ${margin}`, { files }).status),
  ).toEqual([0, 0, 1]);
  expect(refusal(`${DIFF} --margin -5`, { files })).toContain('write -5%');
  expect(refusal(`${DIFF} --margin 5`, { files })).toContain('write 5%');
});

test('a range that is claimed for every slice holds the ends of each', () => {
  const [args, files] = ['holdout l.csv --column a --by part --two-sided --lower-is-better', pair(60, 0)];
  const { slices } = json(args, { files });
  const [least, most] = sentence(args, files)
    .match(/between (\S+) and (\S+)\. /)
    .slice(1)
    .map(Number);
  expect(slices.filter(({ lower, value }) => least <= lower && value <= most)).toHaveLength(2);
  expect(run(`${args} --format csv`, { files }).stdout).toMatch(/^slice,n,risk,lower,value\nx,100,0\.6,.*\ny,100,0,0,/);
  expect(run(`${args} --plot -`, { files }).stdout).toContain('>y (n = 100)<');
});
