/** `npm run fixtures`: writes the synthetic data of the manual and the benchmark, the same on every run. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { seeded, times } from './synthetic.mjs';

const { uniform, normal } = seeded(1);
const below = (count) => Math.floor(uniform() * count);
const rounded = (value) => Number(value.toFixed(2));

function write(name, lines) {
  const folder = new URL('../fixtures/', import.meta.url);
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL(name, folder), `${lines.join('\n')}\n`);
}

/** Readings in their own units, far from 0, so that learning a scaling pays. */
function pump() {
  const worn = below(2);
  const readings = [60 + 8 * worn + 4 * normal(), 3 + 1.2 * worn + 0.6 * normal(), 110 - 6 * worn + 9 * normal()];
  return [...readings.map(rounded), worn ? 'worn' : 'sound'].join(',');
}

/** Word counts in LIBSVM's form. Each of three topics favours its own eight words of thirty. */
function text() {
  const topic = below(3);
  const words = times(10, () => 1 + (uniform() < 0.6 ? 8 * topic + below(8) : below(30)));
  const distinct = [...new Set(words)].sort((one, other) => one - other);
  return [topic, ...distinct.map((word) => `${word}:${words.filter((other) => other === word).length}`)].join(' ');
}

/** The right direction, at the length that a trainer with little regularization gives. */
const topicWeights = (topic) => times(30, (word) => (Math.floor(word / 8) === topic ? 6 : 0));

/** Three states that tend to last. */
function states() {
  let state = below(3);
  return times(4 + below(4), () => {
    if (uniform() < 0.2) state = below(3);
    return state;
  });
}

const evidence = (label, strength, noise) =>
  times(3, (i) => rounded(strength * Number(i === label) + noise * normal()));

function chain() {
  const labels = states();
  return JSON.stringify({ features: labels.map((label) => evidence(label, 1, 0.5)), labels });
}

function scoredChain() {
  const labels = states();
  const transition = times(3, (from) => times(3, (to) => Number(from === to)));
  return JSON.stringify({ unary: labels.map((label) => evidence(label, 1, 1)), transition, labels });
}

function classScores() {
  const label = below(3);
  return [...evidence(label, 3, 1.5), label].join(',');
}

const PUMP_HEADER = 'temperature,vibration,flow,state';
write('pumps.csv', [PUMP_HEADER, ...times(400, pump)]);
write('pumps-test.csv', [PUMP_HEADER, ...times(200, pump)]);
write('topics.libsvm', times(300, text));
write('chains.jsonl', times(120, chain));
write('class-scores.csv', ['cat,dog,fox,label', ...times(200, classScores)]);
write('chain-scores.jsonl', times(6, scoredChain));
write('topic-weights.json', [JSON.stringify(times(3, topicWeights))]);
write('three-outputs.json', ['{"outputs": [[0, 0], [1, 0], [1, 1]], "probabilities": [0.4, 0.3, 0.3]}']);

/** Two models' answers to the same sums, as lm-evaluation-harness logs them. The second filter is the more lenient. */
const sums = times(150, () => ({ terms: [below(90), below(90)], difficulty: uniform() }));
function samples(skill) {
  const margins = sums.map(({ difficulty }) => skill - difficulty + 0.05 * normal());
  return ['strict-match', 'flexible-extract'].flatMap((filter, leniency) =>
    sums.map(({ terms }, id) => {
      const right = margins[id] + 0.03 * leniency > 0;
      const doc = { question: terms.join('+'), carry: (terms[0] % 10) + (terms[1] % 10) > 9 };
      return JSON.stringify({ doc_id: id, doc, filter, metrics: ['exact_match'], exact_match: Number(right) });
    }),
  );
}
write('samples-old.jsonl', samples(0.82));
write('samples-new.jsonl', samples(0.92));
write('test-losses.csv', ['id,loss', ...times(1000, (id) => `${id},${Number(uniform() < 0.08)}`)]);

/** A judge's ratings from 1 to 10 of two models' answers. Most are high, and a few answers go badly wrong. */
function ratings(id) {
  const ease = normal();
  const rating = (skill) => {
    const typical = Math.round(skill + 0.8 * ease + 0.7 * normal());
    return uniform() < 0.03 ? 1 + below(4) : Math.max(1, Math.min(10, typical));
  };
  return [id, rating(8.3), rating(8.9)].join(',');
}
write('ratings.csv', ['id,old,new', ...times(400, ratings)]);

/** From 6 to 10 tries at a coding task. */
function tries(task) {
  const chance = uniform() ** 1.5;
  return times(6 + below(5), () => `task-${task},${Number(uniform() < chance)}`);
}
write('tries.csv', ['task_id,passed', ...times(200, tries).flat()]);

/** A spam filter that misses more in its second language. */
function filtered(id) {
  const language = uniform() < 0.7 ? 'en' : 'de';
  const isSpam = uniform() < 0.2;
  const isWrong = uniform() < (isSpam ? { en: 0.08, de: 0.2 }[language] : 0.02);
  const nameOf = (spam) => (spam ? 'spam' : 'ham');
  return [id, language, nameOf(isSpam), nameOf(isSpam !== isWrong)].join(',');
}
write('spam.csv', ['id,language,label,prediction', ...times(1500, filtered)]);

const SUBJECTS = {
  algebra: [100, 0.6],
  anatomy: [140, 0.8],
  history: [240, 0.9],
  law: [600, 0.7],
  physics: [120, 0.75],
};
const answers = Object.entries(SUBJECTS).flatMap(([subject, [size, chance]]) =>
  times(size, () => `${subject},${Number(uniform() < chance)}`),
);
write('subjects.csv', ['id,subject,correct', ...answers.map((answer, id) => `${id},${answer}`)]);

/** A grid of linear classifiers sign(a·x + b·y + 1), scored on one noisy sample. The penalty is a² + b². */
const plane = times(500, () => {
  const [x, y] = [normal(), normal()];
  return { x, y, label: 2 * x - y + 1 + 0.7 * normal() > 0 };
});
const gridValues = times(13, (step) => step - 6);
const classifiers = gridValues.flatMap((a) =>
  gridValues.map((b) => {
    const errors = plane.filter(({ x, y, label }) => a * x + b * y + 1 > 0 !== label).length;
    return `a=${a} b=${b},${errors},${plane.length},${a * a + b * b}`;
  }),
);
write('linear-grid.csv', ['name,errors,n,penalty', ...classifiers]);
