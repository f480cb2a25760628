// Builds dist/: the command as CommonJS with V8's code cache, the libraries as ESM with types, and the bundled licences.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { HEAVY, packageOf } from './heavy.mjs';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const common = { bundle: true, target: 'node20', metafile: true, logLevel: 'warning' };
const forNode = { ...common, platform: 'node', mainFields: ['module', 'main'], define: { VERSION: `"${version}"` } };

/** A bundle for bin/pacbound.cjs to run from V8's cache. */
async function buildScript(outfile, options) {
  // A cached script has no import(), so what is left of it becomes require.
  const supported = { 'dynamic-import': false };
  const result = await build({ ...forNode, format: 'cjs', minify: true, supported, outfile, ...options });
  // The launcher reads it as ASCII, and esbuild does not escape the letters in a pattern.
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(outfile, readFileSync(outfile, 'utf8').replace(/[\x80-\uffff]/g, escaped));
  return result;
}

const bundleOf = (library) => `./heavy/${library}.cjs`;

/** The import of a heavy library becomes a `require` of its bundle, which even in ESM waits until it is reached. */
const heavyApart = {
  name: 'heavy-apart',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^.]/ }, ({ path }) => (Object.hasOwn(HEAVY, path) ? { path, namespace: 'heavy' } : null));
    onResolve({ filter: /./, namespace: 'heavy' }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /./, namespace: 'heavy' }, ({ path }) => ({
      contents: `module.exports = require('${bundleOf(packageOf(path))}')['${path}'];`,
    }));
  },
};

/** Both libraries import one file of errors, so that InputError is one class. */
const sharedErrors = {
  name: 'shared-errors',
  setup({ onResolve }) {
    onResolve({ filter: /\/errors\.js$/ }, ({ path, resolveDir }) =>
      resolve(resolveDir, path) === resolve('src/problem/errors.js') ? { path: './errors.js', external: true } : null,
    );
  },
};

/** hyparquet takes the length of a run on trust, and a damaged one keeps it writing for minutes. Writers pad a little. */
const checkedRuns = {
  name: 'checked-runs',
  setup({ onLoad }) {
    onLoad({ filter: /hyparquet.src.encoding\.js$/ }, ({ path }) => {
      const [source, line] = [readFileSync(path, 'utf8'), 'const header = readVarInt(reader)\n'];
      if (!source.includes(line)) throw new Error('hyparquet has changed: see whether it now checks its runs.');
      const check = "if (header >>> 1 > output.length + 512) throw new Error('a run is longer than its page')\n";
      return { contents: source.replace(line, line + check) };
    });
  },
};

/** The bundle of a heavy package has one export for each path that is imported from it. */
function buildHeavy(library) {
  const paths = Object.keys(HEAVY).filter((path) => packageOf(path) === library);
  const exportOf = (path, i) => {
    const imported = HEAVY[path].map((name) => `${name} as ${name}${i}`);
    const exported = HEAVY[path].map((name) => `${name}: ${name}${i}`);
    return `import { ${imported} } from '${path}'; exports['${path}'] = { ${exported} };`;
  };
  const contents = paths.map(exportOf).join('\n');
  // No library may reach the network, and zstddec would fetch its own inline code, which costs 0.1 s.
  const define = { fetch: 'undefined' };
  const stdin = { contents, resolveDir: '.' };
  return buildScript(join('dist', bundleOf(library)), { define, stdin, plugins: [checkedRuns] });
}

const buildPure = (entry, outfile, plugins) =>
  build({
    ...common,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    entryPoints: [entry],
    outfile,
    plugins,
  });

const buildFiles = () =>
  build({
    ...forNode,
    format: 'esm',
    minifySyntax: true,
    entryPoints: ['src/files.ts'],
    outfile: 'dist/files.js',
    plugins: [heavyApart, sharedErrors],
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  });

const { NODE_EXTRA_CA_CERTS: _slow, NODE_OPTIONS: _flags, ...env } = process.env;
const node = (args) => promisify(execFile)(process.execPath, args.split(' '), { env });

/** The command has a cache for runs with files and one for runs without. Each learns from its first four runs. */
const TYPICAL_RUNS = [
  'compare --losses fixtures/digits-tree-losses.csv --prior fixtures/digits-tree-prior.json',
  'holdout fixtures/test-losses.csv --min-accuracy 50%',
  'occam fixtures/digits-tree-losses.csv --format json',
  'occam fixtures/models.csv',
  'pac-bayes --n 10^3 --risk 0.1 --kl 5',
  'holdout --n 1000 --errors 2*5 --fail-above 5%',
  'compare --n 9000 --risk 0.1 --kl 5 --delta 1/20 --format value',
  'occam --n 1000 --risk 0.1 --complexity 64*ln(2) --format json',
];

async function buildCommand() {
  const result = await buildScript('dist/command.cjs', { entryPoints: ['src/cli/main.ts'], plugins: [heavyApart] });
  await heavyBuilds;
  for (const args of TYPICAL_RUNS) await node(`bin/pacbound.cjs ${args}`);
  return result;
}

function writeLicences(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.map((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0]).filter(Boolean));
  const holders = new Map();
  for (const folder of [...packages].sort()) {
    const files = readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const text = files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n') || `Licence: ${license}`;
    holders.set(text, [...(holders.get(text) ?? []), name]);
  }
  writeFileSync(
    'dist/LICENSES.txt',
    [...holders].map(([text, names]) => `==== ${names.join(', ')}\n\n${text}\n`).join('\n'),
  );
}

rmSync('dist', { recursive: true, force: true });
const heavyPackages = new Set(Object.keys(HEAVY).map(packageOf));
const heavyBuilds = Promise.all([...heavyPackages].map(buildHeavy));
const [, ...builds] = await Promise.all([
  node('node_modules/typescript/bin/tsc --declaration --emitDeclarationOnly --noCheck --outDir dist/types'),
  heavyBuilds,
  buildCommand(),
  buildPure('src/problem/errors.ts', 'dist/errors.js', []),
  buildPure('src/index.ts', 'dist/index.js', [sharedErrors]),
  buildFiles(),
]);
// Last, since its date tells ready.mjs that the build is complete.
writeLicences(builds.flat());
