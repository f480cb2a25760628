/** Masses without a column of names go by order, unless the file itself speaks against that. */
import { expect, test } from 'vitest';
import { json, refusal } from '../support/run.ts';

const sortedByRisk = (names) => `name,risk,n\n${names.map((name, i) => `${name},0.${i + 1},200\n`).join('')}`;
const filesOf = (names, masses) => ({ files: { losses: sortedByRisk(names), masses } });

test.each([
  ['degree', [3, 2, 1], 'degree,prior\n1,0.7\n2,0.2\n3,0.1\n'],
  ['C', ['1.0', '0.1', '10'], 'C,prior\n0.10,0.7\n1,0.2\n1e1,0.1\n'],
  ['tree', ['c', 'b', 'a'], 'prior,tree\n0.7,a\n0.2,b\n0.1,c\n'],
  ['tree', ['c', 'b', 'a'], 'rank,tree,prior\n1,a,0.7\n2,b,0.2\n3,c,0.1\n'],
  ['k', [2, 1], '[{"k": 1, "prior": 0.9}, {"k": 2, "prior": 0.1}]'],
])('a column %s that lists the hypotheses in another order is refused', (column, names, masses) => {
  for (const args of ['occam losses --prior masses', 'pac-bayes losses --posterior masses'])
    expect(refusal(args, filesOf(names, masses))).toContain(`column "${column}": it lists the hypotheses`);
});

test.each([
  ['the same order', [3, 2, 1], 'degree,prior\n3,0.7\n2,0.2\n1,0.1\n'],
  ['an index from pandas', [3, 2, 1], ',prior\n0,0.7\n1,0.2\n2,0.1\n'],
  ['values that repeat', [3, 2, 1], 'depth,prior\n1,0.7\n1,0.2\n2,0.1\n'],
])('beside %s, masses go by order', (_, names, masses) => {
  expect(json('occam losses --prior masses', filesOf(names, masses)).inputs.complexity).toBeCloseTo(-Math.log(0.7), 12);
});
