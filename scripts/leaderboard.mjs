/** Writes fixtures/leaderboard.csv: whether each of six invented models answers each of 500 questions. */
import { writeFileSync } from 'node:fs';
import { seeded, times } from './synthetic.mjs';

const SKILLS = { alder: 1.25, birch: 1.6, cedar: 0.2, elm: 1.7, hazel: -0.6, maple: 0.45 };
const { normal } = seeded(5);

// A question's difficulty is shared by all models, so they tend to miss the same questions, as real ones do.
const rows = times(500, (question) => {
  const difficulty = 1.6 * normal();
  const right = Object.values(SKILLS).map((skill) => Number(skill + 0.8 * normal() > difficulty));
  return `q${question + 1},${right.join(',')}\n`;
});
writeFileSync(
  new URL('../fixtures/leaderboard.csv', import.meta.url),
  `question,${Object.keys(SKILLS)}\n${rows.join('')}`,
);
