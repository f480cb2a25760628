/** What the pictures show. Positions are read back from the SVG, whose y axis points down. */
import { expect, test } from 'vitest';
import { fixture, run, TREES } from '../support/run.ts';

function plot(args, options) {
  const {
    stdout: svg,
    status,
    stderr,
  } = run([...args.flatMap((arg) => (arg.includes('/') ? arg : arg.split(' '))), '--plot', '-'], options);
  expect(status, stderr).toBe(0);
  expect(svg).not.toMatch(/NaN|Infinity|undefined/);
  const texts = [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);
  // The short polylines are the samples in the legend.
  const curves = [...svg.matchAll(/<polyline points="([^"]+)"/g)]
    .map(([, points]) => points.split(' ').map((point) => -Number(point.split(',')[1])))
    .filter((heights) => heights.length > 2);
  return { svg, texts, curves };
}

const ascending = (values) => values.toSorted((one, other) => one - other);
const LOSSES = fixture('digits-tree-losses.csv');

test('under regularization the gap is smaller near the origin than under the uniform prior, and larger far away', () => {
  const files = { 'h.csv': 'name,errors,n,penalty\nfar,10,100,9\nnear,10,100,0\nmiddle,10,100,4\n' };
  const { svg, texts } = plot(['occam h.csv --regularization 1'], { files });
  expect(texts).toEqual(expect.arrayContaining(['penalty of the hypothesis', 'regularized prior', 'uniform prior']));
  const regularized = [...svg.matchAll(/<circle cx="[\d.]+" cy="([\d.]+)" r="3"/g)].map(([, y]) => -Number(y));
  const uniform = -3 - Number(/<rect x="[\d.]+" y="([\d.]+)" width="6"/.exec(svg)[1]);
  expect(regularized).toHaveLength(3);
  expect(regularized).toEqual(ascending(regularized));
  expect([regularized[0] < uniform, regularized[2] > uniform]).toEqual([true, true]);
});

test('as β grows the risk falls and the KL rises, under the bound', () => {
  const { texts, curves } = plot(['pac-bayes', LOSSES, '--sweep gibbs=1..1000']);
  expect(texts).toEqual(
    expect.arrayContaining(['bound (kl)', 'empirical risk', 'KL (nats)', 'β of the Gibbs posterior']),
  );
  const [bound, risk, kl] = curves;
  expect(risk).toEqual(ascending(risk).reverse());
  expect(kl).toEqual(ascending(kl));
  expect(bound.every((height, i) => height > risk[i])).toBe(true);
});

test('a learning curve has the bound closing in on the two risks', () => {
  const data = ['--data', fixture('pumps.csv'), '--test', fixture('pumps-test.csv')];
  const { texts, curves } = plot(['probit', ...data, '--bias --sweep n=20,80,400']);
  expect(texts).toEqual(expect.arrayContaining(['bound (kl)', 'test risk', 'empirical risk']));
  const [bound, , empirical] = curves;
  expect(curves).toHaveLength(3);
  expect(bound[2] - empirical[2]).toBeLessThan(bound[0] - empirical[0]);
});

test("no name lies inside the frame of Catoni's curves", () => {
  const { svg } = plot(['catoni --n 1000 --risk 0.1 --kl 5']);
  const [, left, width] = /<rect x="([\d.]+)" y="58" width="(\d+)" height="300" fill="none"/.exec(svg).map(Number);
  expect(Number(/<text x="([\d.]+)"[^>]*>certificate</.exec(svg)[1])).toBeGreaterThan(left + width);
});

test('a difference of two bounds is not called a risk', () => {
  const { texts } = plot(['occam', ...TREES]);
  expect(texts.join(' ')).toContain('change in the gap under your prior');
  expect(texts.join(' ')).not.toContain('risk, yours');
});

test('a vote with equal weights shows its bounds, and one with learnt weights shows those', () => {
  const { texts } = plot(['pac-bayes', LOSSES, '--vote --posterior prior']);
  expect(texts).toEqual(expect.arrayContaining(['vote-first-order', 'vote-tandem', 'kl (a random member)']));
  expect(texts.join(' ')).toMatch(/the members\S+ mean \(dot\)/);
  expect(plot(['pac-bayes', LOSSES, '--vote']).texts).toContain('Where the posterior moves the mass');
});

test('a plan for a comparison speaks of a gain, and needs fewer examples for a larger one', () => {
  const { texts, curves } = plot(['sample-size --difference 0.03 --disagreement 0.2 --power 0.8']);
  expect(texts).toEqual(expect.arrayContaining(['Examples needed to show a gain', 'true gain of the candidate']));
  expect(curves[0]).toEqual(ascending(curves[0]).reverse());
});

const RATINGS = { 'r.csv': `topic,old,new\n${'a,7,9\nb,8,9\na,6,8\nb,9,10\n'.repeat(30)}` };

test('ratings are drawn as ratings', () => {
  const args = ['holdout r.csv --column new --score-range 1..10'];
  const { texts } = plot(args, { files: RATINGS });
  expect(texts.join(' ')).toMatch(/Bounds on the score.*certificate: 8\.\d+.*score \(1 to 10\)/);
  const swept = plot([...args, '--sweep delta=0.001..0.1'], { files: RATINGS });
  expect(swept.texts).toContain('score (1 to 10)');
  expect(swept.curves[0]).toEqual(ascending(swept.curves[0]));
  const gain = plot(['diff r.csv --baseline old --candidate new --score-range 1..10'], { files: RATINGS });
  expect(gain.texts.join(' ')).toMatch(/certificate: 1\.\d+.*gain in score \(above 0/);
});

test('a mean over slices is drawn below its slices', () => {
  const { texts } = plot(['holdout r.csv --column new --score-range 1..10 --by topic --macro --repeats independent'], {
    files: RATINGS,
  });
  expect(texts).toEqual(expect.arrayContaining(['a (n = 60)', 'b (n = 60)', 'their mean']));
});

test('a metric is named', () => {
  const files = { 'p.csv': `label,model\n${'1,1\n1,1\n0,0\n1,0\n0,1\n'.repeat(20)}` };
  expect(plot(['holdout p.csv --label label --metric f1'], { files }).texts.join(' ')).toMatch(
    /Bounds on the F1.*F1 \(0 to 1\)/,
  );
});

test('a plot that rests on a guess of the direction says so', () => {
  const files = { 'a.csv': `gpt4\n${'0\n1\n1\n'.repeat(10)}` };
  expect(plot(['holdout a.csv'], { files }).texts.join(' ')).toContain('if lower is better');
});

test.each(['holdout --column a_loss', 'occam', 'pac-bayes', 'catoni', 'rank', 'occam --sweep delta=0.01,0.1'])(
  'the picture of %s prints its guess inside its edges, until a flag settles it',
  (words) => {
    const [command, ...flags] = words.split(' ');
    const files = { 'r&d.csv': 'id,a_loss,b_loss\n7,0,1\n7.1,0,0\n7.2,1,1\n8,0,1\n' };
    const { svg, texts } = plot([command, 'r&d.csv', ...flags], { files });
    expect(texts.join(' ')).toMatch(/Guess: r&amp;d\.csv: .* count as separate examples/);
    const lowestText = Math.max(...[...svg.matchAll(/<text x="[\d.]+" y="([\d.]+)"/g)].map(([, y]) => Number(y)));
    expect(lowestText).toBeLessThan(Number(/height="(\d+)"/.exec(svg)[1]));
    expect(plot([command, 'r&d.csv', ...flags, '--repeats independent'], { files }).svg).not.toContain('Guess');
  },
);
