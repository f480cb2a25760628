/** Notes, assumptions and guesses are closed lists: they are worded in one folder, and each entry is in use. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/run.ts';

const SOURCE = join(ROOT, 'src');
const FOLDER = join('problem', 'remarks');
const files = readdirSync(SOURCE, { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => ({ name, text: readFileSync(join(SOURCE, name), 'utf8') }));
const [lists, others] = [true, false].map((inside) => files.filter(({ name }) => name.startsWith(FOLDER) === inside));

const WORDS_A_REMARK = /\bdefine(Note|Assumption|Guess)\b|\{\s*id: '[\w-]+',\s*text\b/;
/** The mistakes that `check` recognizes are a closed list of their own. */
const OTHER_LIST = join('engine', 'mistakes.ts');

test('no file outside the folder words a remark', () => {
  expect("notes.push({ id: 'late', text: 'Worded here.' });").toMatch(WORDS_A_REMARK);
  const offenders = others.filter(({ name, text }) => name !== OTHER_LIST && WORDS_A_REMARK.test(text));
  expect(offenders.map(({ name }) => name)).toEqual([]);
});

test('every entry is used', () => {
  const entries = lists.flatMap(({ text }) => [...text.matchAll(/^export const (\w+)\b.* = define\w+\(/gm)]);
  expect(entries.length).toBeGreaterThan(50);
  const used = new Set(others.flatMap(({ text }) => text.match(/\w+/g)));
  expect(entries.map(([, name]) => name).filter((name) => !used.has(name))).toEqual([]);
});
