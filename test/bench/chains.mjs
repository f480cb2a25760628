/** Decoding and surrogate losses of chains against a NumPy loop, and a certificate from fresh draws against version 0.2.0. */
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { atMost, inTemporaryFolder, pacbound, python, race, requireSame, run } from './measure.mjs';
import { seeded } from './tables.mjs';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function writeRecords(path, records) {
  writeFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  return path;
}

/** A label is usually followed by one of three others. */
function drawLabels(random, length, states) {
  const below = (count) => Math.floor(count * random());
  const labels = [below(states)];
  while (labels.length < length) labels.push(random() < 0.7 ? (7 * labels.at(-1) + below(3)) % states : below(states));
  return labels;
}

/** The scores of a part-of-speech tagger: 1,200 sentences of 5 to 44 words, with 45 tags. */
function writeTaggerScores(path) {
  const TAGS = 45;
  const random = seeded(11);
  const noise = () => 2 * (random() + random() + random()) - 3;
  const rounded = (score) => Number(score.toFixed(4));
  const transition = times(TAGS, () => times(TAGS, () => rounded(noise())));
  const sentences = times(1200, () => {
    const labels = drawLabels(random, 5 + Math.floor(40 * random()), TAGS);
    const unary = labels.map((label) => times(TAGS, (tag) => rounded(noise() + (tag === label ? 4 : 0))));
    return { unary, transition, labels };
  });
  return writeRecords(path, sentences);
}

/** Handwritten words: 400 of 3 to 12 letters, each an image of 128 pixels of which about a quarter are ink. */
function writeWords(path) {
  const LETTERS = 26;
  const random = seeded(12);
  const inkChances = times(LETTERS, () => times(128, () => (random() < 0.25 ? 0.85 : 0.04)));
  const words = times(400, () => {
    const labels = drawLabels(random, 3 + Math.floor(10 * random()), LETTERS);
    return { features: labels.map((label) => inkChances[label].map((chance) => Number(random() < chance))), labels };
  });
  return writeRecords(path, words);
}

function scoreRows(file) {
  const command = (name) => pacbound(name, '--scores', file, '--format', 'json');
  const [decode, surrogates, peer] = race([command('decode'), command('surrogates'), python('chains.py', file)]);
  const [expectedLoss, crfLoss] = peer.stdout.split(' ').map(Number);
  const { sequences } = JSON.parse(decode.stdout);
  const totalLoss = sequences.reduce((sum, { map }) => sum + map.expectedLoss, 0);
  requireSame('The expected loss', totalLoss / sequences.length, expectedLoss);
  requireSame('The CRF loss', JSON.parse(surrogates.stdout).losses.find(({ id }) => id === 'crf').mean, crfLoss);
  return [
    atMost('decode, 1,200 chains of 45 tags / NumPy', decode.seconds, peer.seconds, 0.9),
    atMost('surrogates, the same / NumPy', surrogates.seconds, peer.seconds, 2),
  ];
}

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const VERSION_0_2_0 = 'b385adf';

/** Builds version 0.2.0 from the history, with today's dependencies, and gives the path of its command. */
function buildRelease(folder) {
  mkdirSync(folder);
  run(['git', '-C', ROOT, 'archive', '--output', join(folder, 'source.tar'), VERSION_0_2_0]);
  run(['tar', '-xf', join(folder, 'source.tar'), '-C', folder]);
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  run(['npm', '--prefix', folder, 'run', 'build']);
  return join(folder, 'bin', 'pacbound.cjs');
}

function freshDrawsRow(file, release) {
  const flags = ['probit', '--data', file, '--format', 'value'];
  const withFreshDraws = pacbound(...flags, '--fresh-draws', '--mc-samples', 20);
  // The release takes most of a minute, so each side runs once.
  const [fresh, peer] = race([withFreshDraws, [process.execPath, release, ...flags]], 1);
  if (!(Number(fresh.stdout) <= Number(peer.stdout)))
    throw new Error(`Fresh draws give the bound ${fresh.stdout.trim()}, and the release ${peer.stdout.trim()}.`);
  return atMost("probit --fresh-draws on chains / 0.2.0's default", fresh.seconds, peer.seconds, 0.25);
}

export function chains() {
  return inTemporaryFolder((path) => [
    ...scoreRows(writeTaggerScores(path('scores.jsonl'))),
    freshDrawsRow(writeWords(path('words.jsonl')), buildRelease(path('release'))),
  ]);
}
