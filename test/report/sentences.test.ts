/** The first sentence names what is bounded, in the user's units. */
import { expect, test } from 'vitest';
import { json, refusal, run } from '../support/run.ts';

const table = (header, count, row) => `${header}\n${Array.from({ length: count }, (_, i) => row(i)).join('\n')}\n`;
const files = {
  'tries.csv': table('id,lang,loss', 120, (i) => `q${i >> 2},${i < 80 ? 'en' : 'de'},${Number(i % 5 === 0)}`),
  'rated.csv': table('id,topic,old,new', 200, (i) => `q${i},t${i % 4},${6 + (i % 3)},${8 + (i % 3)}`),
  'spam.csv': table('label,guess', 100, (i) => `${i < 40 ? 'spam' : 'ham'},${i < 30 ? 'spam' : 'ham'}`),
};
const flat = (args) => run(args, { files }).stdout.replace(/\s+/g, ' ');
const sentence = (args) => flat(`${args} --quiet`);
const RATED = 'holdout rated.csv --column new --score-range 1..10';
const PAIRED = 'diff rated.csv --baseline old --candidate new --score-range 1..10';
const SPAM = 'holdout spam.csv --label label --positive spam --metric';

test.each([
  ['holdout tries.csv --repeats best', '(the best of 4 tries)'],
  ['holdout tries.csv --repeats pass@2', 'the pass@2 of "loss" is at least'],
  ['holdout tries.csv --repeats pass^3 --sweep delta=0.1', '(pass^3)'],
  [
    'holdout tries.csv --repeats mean --clip --where lang=en',
    'clipped at 1, the mean of 4 tries, among examples with lang=en)',
  ],
  ['holdout tries.csv --repeats worst --sweep delta=0.1,0.2', '(the worst of 4 tries)'],
  ['holdout tries.csv --repeats mean --by lang --macro', 'the mean over 2 slices by lang'],
  ['holdout tries.csv --repeats mean --anytime', 'at every look'],
  [`${PAIRED} --where topic!=t0`, '(among examples with topic!=t0)'],
  [`${SPAM} recall`, 'the recall of "guess" for the class "spam" is at least'],
  ['pac-bayes --n 900 --risk 0.1 --log-ratio 3', 'the one drawn network'],
  ['occam --n 100 --errors 0 --compression-set 5', 'rebuilt from 5 examples'],
])('%s says %s', (args, phrase) => {
  expect(sentence(args)).toContain(phrase);
});

test("a paper's caption names what is bounded too", () => {
  for (const more of ['', ' --sweep delta=0.05'])
    expect(flat(`holdout tries.csv --repeats best --format latex --title Code${more}`)).toContain(
      '\\caption{Code (the best of 4 tries): n = 30, confidence 95',
    );
});

test('1 less a metric is not called a risk', () => {
  const text = sentence(`${SPAM} f1 --as risk --fail-above 0.5`);
  expect([text.match(/1 − F1/g).length, text.includes('risk')]).toEqual([2, false]);
});

test('a metric is bounded from below', () => {
  // All 30 predictions of spam are right, so the precision is at least 0.05^(1/30) = 0.904966….
  expect(sentence(`${SPAM} precision`)).toContain('is at least 0.9049.');
  expect(flat(`${SPAM} recall`)).toContain('observed recall 0.75 − gap');
  expect([0.9, 0.91].map((limit) => run(`${SPAM} precision --min-score ${limit}`, { files }).status)).toEqual([0, 1]);
});

test('a rating is shown as a rating, rounded down, and no table speaks of a risk', () => {
  const { certificate } = json(RATED, { files });
  const shown = Number(/the score of .* is at least ([\d.]+)\. /.exec(sentence(RATED))[1]);
  expect(10 - certificate.value - shown).toSatisfy((short) => short >= 0 && short < 1e-3);
  for (const more of ['', ' --by topic', ' --format markdown', ' --format csv', ' --sweep delta=0.1'])
    expect(flat(RATED + more), more).not.toMatch(/\brisk\b/);
  expect(flat(RATED)).toContain('observed score 8.995');
});

test('a bare value is the certificate, unless --as asks for the score', () => {
  const { value, score } = json(RATED, { files }).certificate;
  expect(run(`${RATED} --format value`, { files })).toMatchObject({
    stdout: `${value}\n`,
    stderr: expect.stringContaining('--as score'),
  });
  expect(Number(flat(`${RATED} --format value --as score`))).toBe(score);
});

test('--min-score is a limit on the score', () => {
  const gates = [8.5, 8.99, 9.5].map((limit) => json(`${RATED} --min-score ${limit}`, { files }).gate);
  expect(gates.map(({ limit, verdict }) => [limit, verdict])).toEqual([
    [1.5, 'passed'],
    [1.01, 'undecided'],
    [0.5, 'failed'],
  ]);
});

test.each([
  [`${RATED} --min-score 1`, 'could never fail'],
  [`${RATED} --min-score 85`, 'could never pass'],
  [`${RATED} --min-accuracy 0.8`, '--min-score'],
  [`${RATED} --as accuracy`, '--as score'],
  ['holdout --n 9 --errors 0 --min-score 0.5', '--score-range'],
  ['holdout --n 9 --errors 0 --as score', '--score-range'],
])('%s is refused', (args, message) => {
  expect(refusal(args, { files })).toContain(message);
});

test('a comparison to paste has the answer, the verdict, what was read, and the scores of both models', () => {
  expect(run(`${PAIRED} --margin 0 --format markdown`, { files }).stdout).toMatch(
    /^\*\*With probability at least 95%, "new" is better.*\n\n\*\*The gate passed.*\n\nRead 200 (.*\n)*\| baseline \| old \| 6\.995 \| 0 \|\n\| candidate \| new \| 8\.995 \| 200 \|/,
  );
});

test('slices under --macro are listed with no bounds', () => {
  expect(run(`${RATED} --by topic --macro`, { files }).stdout).toMatch(/^slice +n +score\nt0 +50 +8\.98\d*\n/m);
});

test('a comparison that cannot tell prints a plan that runs, and one that can prints none', () => {
  const pair = (first, second) => ({
    'l.csv': table('a_loss,b_loss', 200, (i) => `${Number(i < first)},${Number(i >= 200 - second)}`),
  });
  const args = 'diff l.csv --baseline a_loss --candidate b_loss';
  const [, plan] = /^ {2}pacbound (.*)/m.exec(run(args, { files: pair(14, 10) }).stdout);
  expect(plan).toBe('sample-size --difference 0.02 --disagreement 0.12 --power 80%');
  expect(json(plan).certificate.power).toBeGreaterThanOrEqual(0.8);
  for (const counts of [pair(40, 5), pair(5, 40)]) expect(run(args, { files: counts }).stdout).not.toContain('settle');
});

test("a vote's table names the members' risk, and no gap", () => {
  // Each of three members errs on a third of the examples, and never two together.
  const members = { 'v.csv': table('a_loss,b_loss,c_loss', 90, (i) => [0, 1, 2].map((h) => Number(i % 3 === h))) };
  const args = 'pac-bayes v.csv --vote --posterior prior';
  const { stdout } = run(args, { files: members });
  expect(stdout).toMatch(/^members' risk +0\.3333 .*\ntandem loss +0\.1111 /m);
  expect(stdout).not.toMatch(/observed risk|gap/);
  expect(run(`${args} --format latex`, { files: members }).stdout).toContain("members' risk & tandem loss");
  expect(run(`${args} --format csv`, { files: members }).stdout).toMatch(/^bound,family,subject,risk,value\n/);
});
