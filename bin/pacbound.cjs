#!/usr/bin/env node
/**
 * Runs the bundles in dist/ from V8's code cache, which spares compiling them. A cache gathers the functions that its
 * first few runs call, and the build makes those runs. Any function that a cache lacks is compiled when it is called.
 */
const { accessSync, constants, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');
const { crc32 } = require('node:zlib');

const LEARNING_RUNS = 4;

/** A cache file holds a seal, the number of runs that it has learnt from, and then the code. */
const RUNS_AT = 4;
const CODE_AT = 8;

/** V8 checks only the length of the source, and would run damaged code. The seal covers both, and the Node in use. */
function seal(source, stored) {
  return crc32(stored.subarray(RUNS_AT), crc32(source, crc32(process.version + process.arch)));
}

function readCache(path, source) {
  try {
    const stored = readFileSync(path);
    if (stored.readUInt32LE() === seal(source, stored))
      return { runs: stored[RUNS_AT], cachedData: stored.subarray(CODE_AT) };
  } catch {
    // With no cache, the source is compiled.
  }
  return { runs: 0 };
}

function writeCache(path, source, script, runs) {
  try {
    accessSync(dirname(path), constants.W_OK);
    const stored = Buffer.concat([Buffer.alloc(CODE_AT), script.createCachedData()]);
    stored[RUNS_AT] = runs;
    stored.writeUInt32LE(seal(source, stored));
    writeFileSync(path, stored);
  } catch {
    // An install that cannot be written to starts more slowly, and that is all.
  }
}

/** The build writes only ASCII, which is quickest to decode as Latin-1. Joining bytes saves a copy on V8's heap. */
function asFunction(source) {
  const parts = [Buffer.from('(function (module, exports, require) {'), source, Buffer.from('\n})')];
  return Buffer.concat(parts).toString('latin1');
}

const loaded = new Map();

/** The `require` of the bundles. */
function load(name, cacheEnding = '.cache') {
  if (!name.startsWith('./')) return require(name);
  if (loaded.has(name)) return loaded.get(name);
  const filename = join(__dirname, '..', 'dist', name);
  const source = readFileSync(filename);
  const { runs, cachedData } = readCache(filename + cacheEnding, source);
  const script = new Script(asFunction(source), { filename, cachedData });
  // V8 rejects a cache under other flags than its own. That cache stays, for the runs without them.
  if (runs < LEARNING_RUNS && !script.cachedDataRejected)
    process.once('exit', () => writeCache(filename + cacheEnding, source, script, runs + 1));
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, load);
  loaded.set(name, module.exports);
  return module.exports;
}

// V8 loads all of a cache, so runs that name no file have one without the readers. A wrong guess costs only time.
const namesFile = process.argv.slice(2).some((word) => /\.[a-z]|^-$/i.test(word));
load('./command.cjs', namesFile ? '.files.cache' : '.cache');
