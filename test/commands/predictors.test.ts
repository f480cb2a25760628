import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { jsonLines, scratch } from '../read/predictors/files.ts';
import { fixture, json, refusal, run } from '../support/run.ts';

const file = scratch();
const SCORES = 'a,b,y\n0,3,0\n0,3,1\n2,0,0\n1,0,0\n';

test('holdout certifies the task losses that --per-example writes', () => {
  const losses = file('losses.csv');
  expect(json(['surrogates', '--scores', file('scores.csv', SCORES), '--per-example', losses]).inputs.n).toBe(4);
  expect(json(['holdout', '--losses', losses, '--column', 'task']).inputs).toMatchObject({ n: 4, errors: 1 });
});

test('--per-example prints only the losses that every example has', () => {
  const input = jsonLines({ scores: [0, 3], label: 0 }, { scores: [0, 3], label: 0, losses: [0, 0.5] });
  const rows = run(['surrogates', '--scores', '-', '--per-example'], { input }).stdout.trim().split('\n');
  expect(rows[0]).toBe('task,perceptron,hinge-margin,hinge-slack,crf,softmax-margin');
  expect(rows[1]).toMatch(/^1,3,4,4,[\d.]+,[\d.]+$/);
  expect(rows[2]).toMatch(/^0.5,3,3.5,2,[\d.]+,[\d.]+$/);
});

test.each([
  [['--per-example'], `${SCORES}1,0,5\n`, /stdin:6, column "y"/],
  [['--per-example', '--format', 'json'], SCORES, /--format has no effect/],
])('surrogates %j prints nothing beside an error', (flags, input, message) => {
  const result = run(['surrogates', '--scores', '-', ...flags], { input });
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('--plot draws a curve for each loss', () => {
  const plot = file('losses.svg');
  run(['surrogates', '--scores', '-', '--show', 'all', '--plot', plot], { input: SCORES });
  for (const name of ['task', 'perceptron', 'both hinges', 'crf', 'softmax-margin', 'probit'])
    expect(readFileSync(plot, 'utf8')).toContain(`>${name}<`);
});

test('--plot needs no scores, and nothing else goes without them', () => {
  const { status, stdout } = run('surrogates --plot - --beta 2');
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringMatching(/<svg.*β = 2/s) });
  expect(refusal('surrogates')).toMatch(/needs --scores, or --plot/);
  expect(refusal('surrogates --plot - --hamming count')).toMatch(/--hamming has no effect without --scores/);
});

test.each([
  ['probit --data -', 'id,a,y\np,1,1\nq,-1,0\np,2,1\n', '--repeats independent'],
  ['surrogates --scores - --label y.json', '0.01,0.1,1.5\n0.5,0.1,0.2\n', '--header no'],
  ['decode --scores -', '0.01,0.1,1.5\n0.5,0.1,0.2\n', '--header no'],
])('%s shows its guess under --quiet, and --no-guess refuses it', (command, input, remedy) => {
  const options = { input, files: { 'y.json': [0, 1] } };
  expect(run(`${command} --quiet`, options).stdout.replaceAll(/\s+/g, ' ')).toContain(remedy);
  expect(refusal(`${command} --no-guess`, options)).toContain(remedy);
  expect(json(`${command} --no-guess ${remedy}`, options).guesses).toEqual([]);
});

test('fresh draws count once for each sequence, and check agrees', () => {
  const data = ['probit', '--data', fixture('chains.jsonl'), '--mc-samples', '20'];
  const [shared, fresh] = [json(data), json([...data, '--fresh-draws'])];
  expect(fresh.inputs).toMatchObject({ mcSamples: 20, freshDraws: true, kl: shared.inputs.kl });
  expect(fresh.certificate.value).toBeLessThan(shared.certificate.value - 0.1);
  expect(json('check saved.json', { files: { 'saved.json': fresh } }).claims[0].verdict).toBe('holds');
});

test('decode lists both labellings as CSV', () => {
  const input = '{"outputs": [[0, 0], [1, 0], [1, 1], [1, 2]], "probabilities": [0.375, 0.25, 0.25, 0.125]}';
  expect(run(['decode', '--scores', '-', '--format', 'csv'], { input }).stdout).toBe(
    'sequence,map,map_expected_loss,marginal,marginal_expected_loss\n1,0 0,0.5,1 0,0.375\n',
  );
});

test('saved weights give the same certificate, and still pay for their tries', () => {
  const data = ['probit', '--data', fixture('pumps.csv')];
  const weights = file('weights.json');
  const fitted = json([...data, '--prior-split', '0.3', '--bias', '--union', '5', '--save-weights', weights]);
  const again = json([...data, '--weights', weights]);
  expect(again.certificate).toEqual(fitted.certificate);
  expect(again.inputs).toMatchObject({ n: 280, union: 5 });
});
