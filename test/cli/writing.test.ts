/** Where output goes, and what it must never harm. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  closeSync,
  constants,
  existsSync,
  linkSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  watch,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, json, LAUNCHER, refusal, run } from '../support/run.ts';

const KL = 'pac-bayes --n 1000 --risk 0.1 --kl 5';
const LOSSES = 'a,b\n0,1\n0,0\n1,0\n';
const shell = (script, cwd = folderWith(), env = {}) =>
  spawnSync('sh', ['-c', `pacbound() { "${process.execPath}" "${LAUNCHER}" "$@"; }; ${script}`], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });

test.each([
  'pac-bayes l.csv --save-posterior l.csv',
  'pac-bayes l.csv -o ./sub/../l.csv',
  'pac-bayes l.csv --plot soft.svg',
  'pac-bayes soft.svg --output hard',
  'check sub/claims.json -o hard',
  'check sub/claims.json -o sub/claims.json',
  'pac-bayes --runs runs.csv -o runs.csv',
  'pac-bayes l.csv --prior q.json --posterior q.json --save-posterior q.json',
  'pac-bayes l.csv --posterior q.json -o q.json',
])('an output that is an input is refused: %s', (args) => {
  const files = {
    'l.csv': LOSSES,
    'q.json': '{"a":0.5,"b":0.5}',
    'runs.csv': 'n,risk,kl\n9,0,1\n',
    'sub/claims.json': '[{"name":"c","reported":1,"losses":"../l.csv"}]',
  };
  const cwd = folderWith(files);
  symlinkSync('l.csv', join(cwd, 'soft.svg'));
  linkSync(join(cwd, 'l.csv'), join(cwd, 'hard'));
  expect(refusal(args, { cwd })).toContain('would overwrite the input');
  for (const [name, content] of Object.entries(files)) expect(readFileSync(join(cwd, name), 'utf8')).toBe(content);
});

test('so is the file behind stdin, and a file that a row of runs names', () => {
  const cwd = folderWith({ 'l.csv': LOSSES, 'm.csv': LOSSES, 'runs.csv': 'file\nl.csv\nm.csv\n' });
  expect(shell('pacbound occam - -o l.csv < l.csv', cwd)).toMatchObject({ status: 2, stdout: '' });
  expect(refusal('occam --runs runs.csv --column losses=file --skip-invalid -o l.csv', { cwd })).toContain('overwrite');
  expect(readFileSync(join(cwd, 'l.csv'), 'utf8')).toBe(LOSSES);
});

test('a posterior may be read and saved again', () => {
  const { status, cwd } = run('pac-bayes l.csv --posterior q.json --save-posterior ./q.json', {
    files: { 'l.csv': LOSSES, 'q.json': { a: 1 } },
  });
  expect([status, JSON.parse(readFileSync(join(cwd, 'q.json'), 'utf8')).masses]).toEqual([0, { a: 1, b: 0 }]);
});

test('two outputs may not be one file, and nothing is written beside an error', () => {
  const cwd = folderWith({ 'l.csv': LOSSES });
  symlinkSync('.', join(cwd, 'here'));
  expect(refusal(`${KL} --plot p.svg -o here/p.svg`, { cwd })).toContain('would both write');
  expect(refusal('pac-bayes l.csv --plot - --save-posterior /dev/stdout', { cwd })).toContain('would both write');
  expect(refusal(`${KL} --plot p.svg -o nowhere/out`, { cwd })).toContain('no such file or folder');
  expect(refusal(`${KL} --plot p.svg -o here`, { cwd })).toContain('it is a folder');
  expect(readdirSync(cwd).sort()).toEqual(['here', 'l.csv']);
});

test.each(['-', '/dev/stdout'])('%s is stdout, where a file takes the place of the table', (path) => {
  expect(run(`${KL} --plot ${path}`).stdout).toMatch(/^<svg.*<\/svg>\n$/s);
  expect(run(`${KL} -o ${path}`).stdout).toBe(run(KL).stdout);
  const { stdout } = shell(
    `echo first > log; pacbound pac-bayes l.csv --save-posterior ${path} >> log; cat log`,
    folderWith({ 'l.csv': LOSSES }),
  );
  expect(JSON.parse(stdout.replace('first', '')).kind).toBe('posterior');
  expect(stdout).toMatch(/^first/);
});

test('a replaced file keeps its mode, and a link stays a link', () => {
  const cwd = folderWith({ out: 'old' });
  chmodSync(join(cwd, 'out'), 0o640);
  symlinkSync('out', join(cwd, 'link'));
  expect(run(`${KL} --format json -o link`, { cwd })).toMatchObject({ status: 0, stdout: '' });
  expect(JSON.parse(readFileSync(join(cwd, 'out'), 'utf8'))).toEqual(json(KL));
  expect(statSync(join(cwd, 'out')).mode & 0o777).toBe(0o640);
});

test.each(['SIGINT', 'SIGTERM'])('%s during a write leaves the old file and no other', async (signal) => {
  const cwd = folderWith({ 'runs.csv': `n,risk,kl\n${'900,0.1,5\n'.repeat(30_000)}`, out: 'old' });
  const watcher = watch(cwd);
  const child = spawn(process.execPath, [LAUNCHER, 'pac-bayes', '--runs', 'runs.csv', '-o', 'out'], { cwd });
  await once(watcher, 'change');
  child.kill(signal);
  watcher.close();
  expect(await once(child, 'exit')).toEqual([null, signal]);
  expect([readdirSync(cwd).sort(), readFileSync(join(cwd, 'out'), 'utf8')]).toEqual([['out', 'runs.csv'], 'old']);
});

test.skipIf(!existsSync('/dev/full'))('a full stderr changes no status, and a full stdout is an error', () => {
  const status = (rest) => shell(`pacbound ${rest}`).status;
  expect(
    [`${KL} --format value`, `${KL} --fail-above 0.1`, 'holdout', '--nonsense'].map((args) =>
      status(`${args} 2>/dev/full`),
    ),
  ).toEqual([0, 1, 2, 2]);
  expect([`${KL} >/dev/full`, '--help >/dev/full', `${KL} -o /dev/full`].map(status)).toEqual([2, 2, 2]);
});

test('a pipe that does not block, and is read slowly, gets all of a long result', async () => {
  const cwd = folderWith({ 'runs.csv': `n,risk,kl\n${'900,0.1,5\n'.repeat(20_000)}` });
  const pipe = join(cwd, 'pipe');
  spawnSync('mkfifo', [pipe]);
  const end = openSync(pipe, constants.O_RDWR | constants.O_NONBLOCK);
  // Node makes a child's stdout block, so the pipe goes by another number.
  const script = `"${process.execPath}" "${LAUNCHER}" pac-bayes --runs runs.csv --format value >&3`;
  const writer = spawn('sh', ['-c', script], { cwd, stdio: ['ignore', 'ignore', 'ignore', end] });
  const reader = spawn('sh', ['-c', 'exec <pipe; echo open; read first; sleep 0.2; wc -l'], { cwd });
  await once(reader.stdout, 'data');
  closeSync(end);
  const [[status], [lines]] = await Promise.all([once(writer, 'exit'), once(reader.stdout, 'data')]);
  expect([status, Number(lines)]).toEqual([0, 19_999]);
});

test('FORCE_COLOR colours a pipe, and never a file', () => {
  const coloured = (rest, FORCE_COLOR) =>
    shell(`pacbound ${KL} ${rest}`, undefined, { FORCE_COLOR }).stdout.includes('\x1b[1m');
  expect([coloured('', '1'), coloured('', '0'), coloured('-o out; cat out', '1')]).toEqual([true, false, false]);
});
