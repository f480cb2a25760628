/** Decoding and surrogate losses of chains against a NumPy loop, and a certificate from fresh draws against the default. */
import { writeFileSync } from 'node:fs';
import { atMost, inTemporaryFolder, pacbound, python, race, requireSame } from './measure.mjs';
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
export function writeTaggerScores(path) {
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
export function writeWords(path) {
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

/**
 * The target is against the default of version 0.2.0, whose bin/pacbound.cjs PACBOUND_BENCH_RELEASE may name. Without
 * it, today's default stands in. That is faster, so the target is harder.
 */
function freshDrawsRow(file) {
  const release = process.env.PACBOUND_BENCH_RELEASE;
  const flags = ['probit', '--data', file, '--format', 'value'];
  const byDefault = release ? [process.execPath, release, ...flags] : pacbound(...flags);
  const [fresh, peer] = race([pacbound(...flags, '--fresh-draws', '--mc-samples', 20), byDefault]);
  if (!(Number(fresh.stdout) <= Number(peer.stdout)))
    throw new Error(`Fresh draws give the bound ${fresh.stdout.trim()}, and the default ${peer.stdout.trim()}.`);
  const name = `probit --fresh-draws on chains / ${release ? "0.2.0's" : "today's"} default`;
  return atMost(name, fresh.seconds, peer.seconds, 0.25);
}

export function chains() {
  return inTemporaryFolder((path) => [
    ...scoreRows(writeTaggerScores(path('scores.jsonl'))),
    freshDrawsRow(writeWords(path('words.jsonl'))),
  ]);
}
