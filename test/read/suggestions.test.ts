/** Runs what errors suggest, through a real shell, so that advice is quoted properly and leads somewhere. */
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { FIELDS } from '../../src/problem/fields.ts';
import { flagOf } from '../../src/problem/vocabulary.ts';
import { folderWith, LAUNCHER } from '../support/run.ts';

const TAKES_VALUE = new Map(Object.entries(FIELDS).map(([name, { argument }]) => [flagOf(name), Boolean(argument)]));

/** One word of a shell command, with any quoted parts. */
const WORD = /(?:'[^']*'|\\'|[^\s'])+/g;

function shell(command, cwd) {
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  const script = `pacbound() { "$NODE" "$LAUNCHER" "$@"; }; ${command}`;
  return spawnSync('sh', ['-c', script], { cwd, env: { ...env, NODE: process.execPath, LAUNCHER }, encoding: 'utf8' });
}

/** The flags that stand together from `first` on in a message, with their values, as a user would copy them. */
function flagsFrom(message, first) {
  expect(message).toContain(first);
  const words = message.slice(message.lastIndexOf(first)).match(WORD);
  const copied = [];
  while (words[0]?.startsWith('--')) {
    const flag = words.shift();
    copied.push(flag);
    if (TAKES_VALUE.get(flag)) copied.push(words.shift());
    if (/[.,;:]$/.test(copied.at(-1))) break;
  }
  return copied.join(' ').replace(/[.,;:]$/, '');
}

function refusalOf(command, cwd) {
  const { status, stderr } = shell(command, cwd);
  expect(status, stderr).toBe(2);
  return stderr;
}

function inputsOf(command, cwd) {
  const { status, stdout, stderr } = shell(`${command} --format json`, cwd);
  expect(status, `${command}\n${stderr}`).toBe(0);
  const result = JSON.parse(stdout);
  return (result.runs?.[0] ?? result).inputs;
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const lines = (count, make) => times(count, (i) => `${JSON.stringify(make(i))}\n`).join('');
const csv = (header, count, make) => `${header}\n${times(count, (i) => `${make(i).join(',')}\n`).join('')}`;
/** One in four is wrong, so every case below should end at 20 examples and a risk of 0.25. */
const right = (i) => Number(i % 4 > 0);
const wrong = (i) => 1 - right(i);
const EXPECTED = { n: 20, risk: expect.closeTo(0.25, 10) };

const lmEval = (i, metrics, filter = 'none') => ({
  doc_id: i,
  resps: [],
  filter,
  metrics: Object.keys(metrics),
  ...metrics,
});
const ids = (count) => times(count, (i) => `django__django-${i}`);

describe.skipIf(process.platform === 'win32')('what an error suggests', () => {
  test.each([
    ['a file with a quote in its name', "it's mine.json", { a: { b: times(20, (i) => ({ passed: right(i) })) }, c: 1 }],
    ['keys with spaces', 'd', { 'all runs': times(20, (i) => ({ 'the grade': { 'is correct': right(i) } })), v: 1 }],
    ['a path with brackets', 'd', lines(20, (i) => ({ grades: [{ pass: right(i) > 0 }] }))],
    ['a nested loss', 'd', lines(20, (i) => ({ result: { loss: wrong(i) } }))],
    ['a field named incorrect', 'd', lines(20, (i) => ({ result: { incorrect: wrong(i) } }))],
    ['an id that repeats', 'd', lines(40, (i) => ({ meta: { task_id: `t${i % 20}` }, out: { correct: right(i) } }))],
    ['an id that is constant', 'd', lines(20, (i) => ({ model: { id: 'm' }, out: { correct: right(i) } }))],
    ['a score out of range', 'd', lines(20, (i) => ({ judge: { score: 7 }, out: { acc: right(i) } }))],
    ['statuses', 'd', lines(20, (i) => ({ tests: { status: right(i) ? 'pass' : 'failed (timeout)' } }))],
    ['a report of SWE-bench', 'd', { total_instances: 20, resolved_ids: ids(15), error_ids: [], schema_version: 2 }],
  ])('is a command that works, for %s', (_, name, content) => {
    const cwd = folderWith({ [name]: content });
    const [, command] = /try: (pacbound .*)/i.exec(refusalOf('pacbound holdout *', cwd));
    expect(inputsOf(command, cwd)).toMatchObject(EXPECTED);
  });

  test.each([
    ['a column of scores', csv('id,accuracy', 20, (i) => [`q${i}`, right(i)]), '', '--correct'],
    ['a loss named like a score', csv('id,exact match', 20, (i) => [`q${i}`, wrong(i)]), '', '--column'],
    ['labels and predictions', csv('true label,pred', 20, (i) => [1, right(i)]), '', '--label'],
    ['a missing value', csv('id,loss', 20, (i) => [`q${i}`, i === 4 ? '' : wrong(i)]), '', '--missing'],
    ['an id that repeats', csv('id,loss', 40, (i) => [`q${i % 20}`, wrong(i)]), '', '--repeats mean'],
    ['rows that may be separate', csv('id,loss', 20, (i) => [`q${i % 7}`, wrong(i)]), '', '--repeats independent'],
    ['a guessed direction', csv('gpt 4', 20, (i) => [wrong(i)]), '--no-guess', '--lower-is-better'],
    ['a training log', csv('step,loss', 20, (i) => [i + 1, wrong(i)]), '', '--layout'],
    ['several metrics', lines(20, (i) => lmEval(i, { 'acc (norm)': right(i), num: 1 })), '', '--column'],
    ['a rate of harm', lines(20, (i) => lmEval(i, { 'toxic $share': wrong(i) })), '', "--column 'loss"],
    ['filters', lines(40, (i) => lmEval(i % 20, { acc: right(i) }, i < 20 ? 'a' : "it's $b")), '', '--where'],
    [
      'a nested id that repeats',
      lines(40, (i) => ({ 'the example': { id: i % 20 }, loss: wrong(i) })),
      '--column loss --no-guess',
      '--id',
    ],
  ])('is a flag that mends %s', (_, content, flags, suggested) => {
    const cwd = folderWith({ d: content });
    const command = `pacbound holdout d ${flags}`;
    expect(inputsOf(`${command} ${flagsFrom(refusalOf(command, cwd), suggested)}`, cwd)).toMatchObject(EXPECTED);
  });

  test.each([
    ['an unused cost', 'n,risk,my run/union\n20,0.25,3\n', '--no-guess', '--column'],
    ['a bad row', 'n,risk\n20,0.25\n20,x\n', '', '--skip-invalid'],
  ])('is a flag that mends %s in a table of runs', (_, content, flags, suggested) => {
    const cwd = folderWith({ d: content });
    const command = `pacbound holdout --runs d ${flags}`;
    expect(inputsOf(`${command} ${flagsFrom(refusalOf(command, cwd), suggested)}`, cwd)).toMatchObject(EXPECTED);
  });

  test('leads from lists of ids to counts', () => {
    const cwd = folderWith({ d: { no_generation: [], no_logs: ['a__b-1'], resolved: ids(15) } });
    const message = refusalOf('pacbound holdout d', cwd);
    expect(message).toMatch(/--n is .* --errors is .* 15 ids of "resolved"/);
    expect(message).not.toContain('equally long');
  });
});
