import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { folderWith, LAUNCHER, refusal } from '../support/run.ts';

const part = (...ids) => `id,loss\n${ids.map((id) => `${id},1\n`).join('')}`;

test.skipIf(process.platform === 'win32').each([
  ["it's out", { 'part-0.csv': part('a', 'b'), 'part-1.csv': part('c'), _SUCCESS: '', '.part-0.csv.crc': 'x' }],
  ['out', { 'lang=en/0.csv': part('a', 'b'), 'lang=de/0.csv': part('c') }],
  ['out/', { 'data.csv': part('a', 'b', 'c'), 'state.json': '{}' }],
])('the advice on the folder %j works in a shell', (folder, parts) => {
  const cwd = folderWith(Object.fromEntries(Object.entries(parts).map(([name, text]) => [`${folder}/${name}`, text])));
  const advised = refusal(['holdout', folder], { cwd }).split(': ').at(-1).trim();
  const command = `"$0" "$1" holdout ${advised} --format json`;
  const { stdout, stderr } = spawnSync('sh', ['-c', command, process.execPath, LAUNCHER], { cwd, encoding: 'utf8' });
  expect(stdout, stderr).not.toBe('');
  expect(JSON.parse(stdout).inputs).toMatchObject({ n: 3, errors: 3 });
});

test('files of several kinds are not offered as the parts of one table', () => {
  const files = { 'out/losses.csv': part('a'), 'out/prior.json': '{}' };
  expect(refusal('holdout out', { files })).toContain('it is a folder. Name a file in it.');
});
