/** What the benchmarks share: running commands, timing them against a peer, and the rows of the table. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

// Reading extra certificates triples Node's own start, which would flatter every ratio against it.
const { NODE_EXTRA_CA_CERTS: _certificates, ...environment } = process.env;

/** A command is an array: the program, then its arguments. */
export function pacbound(...args) {
  return [process.execPath, beside('../../bin/pacbound.cjs'), ...args.map(String)];
}

/** `script` lies in this folder. */
export function python(script, ...args) {
  return [process.env.PYTHON ?? 'python3', '-B', beside(script), ...args.map(String)];
}

/** Runs a command to its end, and throws unless it succeeds. */
export function run([program, ...args]) {
  const start = performance.now();
  const { error, status, output } = spawnSync(program, args, {
    env: environment,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (error || status !== 0) throw new Error(`${[program, ...args].join(' ')} failed: ${error ?? output[2]}`);
  return { seconds, stdout: String(output[1]), report: String(output[3]) };
}

/** Runs a Node command once, and adds its peak resident memory in megabytes. */
export function runWithMemory([program, ...args]) {
  const result = run([program, '--require', beside('peak-memory.cjs'), ...args]);
  return { ...result, megabytes: (Number(result.report) * 1024) / 1e6 };
}

export function median(values) {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Each command's median whole-process seconds and its output. They take turns, so a busy spell slows all alike. */
export function race(commands, rounds = 3) {
  const results = Array.from({ length: rounds }, () => commands.map((command) => run(command)));
  return commands.map((_, i) => ({
    seconds: median(results.map((round) => round[i].seconds)),
    stdout: results[0][i].stdout,
  }));
}

/** Calls `work` with a function that gives paths in a new folder, and removes the folder afterwards. */
export async function inTemporaryFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'pacbound-bench-'));
  try {
    return await work((name) => join(folder, name));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A time means nothing unless both sides computed the same thing. `tolerance` is relative. */
export function requireSame(what, ours, peer, tolerance = 1e-9) {
  if (!(Math.abs(ours - peer) <= tolerance * Math.abs(peer)))
    throw new Error(`${what}: pacbound gives ${ours} and the peer ${peer}.`);
}

/** A row whose target is ours/peer ≤ most. */
export function atMost(name, ours, peer, most, unit = 's') {
  return { name, ours, peer, unit, ratio: ours / peer, target: `≤ ${most} ×`, met: ours / peer <= most };
}

/** A row whose target is ours/peer ≥ least. */
export function atLeast(name, ours, peer, least, unit) {
  return { name, ours, peer, unit, ratio: ours / peer, target: `≥ ${least} ×`, met: ours / peer >= least };
}

/** A row with no peer, whose target is a cap on memory. */
export function withinMemory(name, megabytes, most) {
  return { name, ours: megabytes, unit: 'MB', target: `≤ ${most} MB`, met: megabytes <= most };
}
