#!/usr/bin/env node
/**
 * Runs the bundles in dist/ from V8's code cache, which spares compiling them. A cache gathers the functions that its
 * first few runs call; the build makes those runs. Its bytes are a seal, the count of those runs, and the code.
 */
const { accessSync, constants, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');
const { crc32 } = require('node:zlib');

const LEARNING_RUNS = 4;

/** V8 checks only the length of the source, and would run damaged code. The seal covers both, and the Node in use. */
const seal = (source, stored) => crc32(stored.subarray(4), crc32(source, crc32(process.version + process.arch)));

function readCache(path, source) {
  try {
    const stored = readFileSync(path);
    if (stored.readUInt32LE() === seal(source, stored)) return { runs: stored[4], cachedData: stored.subarray(8) };
  } catch {
    // With no cache, the source is compiled.
  }
  return { runs: 0 };
}

function writeCache(path, source, script, runs) {
  try {
    accessSync(dirname(path), constants.W_OK);
    const stored = Buffer.concat([Buffer.of(0, 0, 0, 0, runs, 0, 0, 0), script.createCachedData()]);
    stored.writeUInt32LE(seal(source, stored));
    writeFileSync(path, stored);
  } catch {
    // An install that cannot be written to starts more slowly, and that is all.
  }
}

const loaded = new Map();

function load(name) {
  if (!name.startsWith('./')) return require(name);
  if (loaded.has(name)) return loaded.get(name);
  const filename = join(__dirname, '..', 'dist', name);
  const source = readFileSync(filename);
  const { runs, cachedData } = readCache(`${filename}.cache`, source);
  const script = new Script(`(function (module, exports, require) {${source}\n})`, { filename, cachedData });
  // V8 rejects a cache under other flags than its own. That cache stays, for the runs without them.
  if (runs < LEARNING_RUNS && !script.cachedDataRejected)
    process.once('exit', () => writeCache(`${filename}.cache`, source, script, runs + 1));
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, load);
  loaded.set(name, module.exports);
  return module.exports;
}

load('./command.cjs');
