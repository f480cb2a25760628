/** The code cache and the heavy libraries may cost time, and nothing else. */
import { isAscii } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, folderWith, ROOT, run as runInFolder } from '../support/run.ts';

function installed() {
  const folder = folderWith();
  for (const part of ['bin', 'dist']) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  const run = (args = ['holdout', '--n', '100', '--errors', '0'], node = []) =>
    spawnSync(process.execPath, [...node, join(folder, 'bin', 'pacbound.cjs'), ...args], { encoding: 'utf8' });
  return { run, folder, source: join(folder, 'dist', 'command.cjs'), cache: join(folder, 'dist', 'command.cjs.cache') };
}

const ANSWER = { status: 0, stderr: '', stdout: expect.stringMatching(/^With probability.*0\.02952/s) };

test.each([
  ['emptied', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, 5000)],
  ['damaged within', (bytes) => bytes.fill(0xff, 1000, bytes.length - 1000)],
])('a cache that is %s is passed over and replaced', (_, damage) => {
  const { run, cache } = installed();
  const damaged = Buffer.from(damage(readFileSync(cache)));
  writeFileSync(cache, damaged);
  expect(run()).toMatchObject(ANSWER);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
  expect(run()).toMatchObject(ANSWER);
});

test('a good cache stays, and that of another Node is replaced', () => {
  const { run, cache, folder } = installed();
  const before = readFileSync(cache);
  expect([run(), readFileSync(cache).equals(before)]).toMatchObject([ANSWER, true]);
  writeFileSync(join(folder, 'other.cjs'), "Object.defineProperty(process, 'version', { value: 'v99.0.0' });");
  expect(run(undefined, ['--require', join(folder, 'other.cjs')])).toMatchObject(ANSWER);
  expect(readFileSync(cache).equals(before)).toBe(false);
});

test('a cache is not used with other source of the same length', () => {
  const { run, source } = installed();
  writeFileSync(source, readFileSync(source, 'utf8').replaceAll('With probability', 'WITH PROBABILITY'));
  expect(run().stdout).toMatch(/^WITH PROBABILITY/);
});

test('a cache that can be neither read nor written costs no result', () => {
  const { run, cache } = installed();
  rmSync(cache);
  mkdirSync(cache);
  expect(run()).toMatchObject(ANSWER);
});

test('a one-off and a CSV file need no heavy library', () => {
  const { run, folder } = installed();
  rmSync(join(folder, 'dist', 'heavy'), { recursive: true });
  expect(run()).toMatchObject(ANSWER);
  expect(run(['occam', '--losses', fixture('digits-tree-losses.csv')]).status).toBe(0);
  expect(run(['holdout', '--n', '10^2', '--errors', '0']).status).toBe(3);
});

test('a file whose name has no extension is answered once, as any other is', () => {
  const [bare, named] = ['losses', 'losses.csv'].map((name) =>
    runInFolder(`holdout ${name} --fail-above 0.1 --format value`, { files: { [name]: 'a\n0\n1\n' } }),
  );
  expect(bare).toMatchObject({ status: 1, stdout: named.stdout, stderr: named.stderr.replaceAll('.csv', '') });
  expect(bare.stdout).toMatch(/^0\.97467\d+\n$/);
});

test('every bundle is ASCII, which is how the launcher decodes it', () => {
  const bundles = readdirSync(join(ROOT, 'dist'), { recursive: true }).filter((name) => name.endsWith('.cjs'));
  expect(bundles).toContain('command.cjs');
  expect(bundles.filter((name) => !isAscii(readFileSync(join(ROOT, 'dist', name))))).toEqual([]);
});
