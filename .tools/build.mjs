// Builds dist/: the command as CommonJS (it starts faster), the library as ESM with types, and the bundled licences.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const common = { bundle: true, target: 'node20', metafile: true, logLevel: 'warning' };
const command = { ...common, platform: 'node', format: 'cjs', minify: true, mainFields: ['module', 'main'] };

// mathjs takes longer to load than all the rest, so it gets a file of its own.
const lateArithmetic = {
  name: 'late-arithmetic',
  setup: ({ onResolve }) =>
    onResolve({ filter: /input\/arithmetic\.js$/ }, () => ({ path: './arithmetic.cjs', external: true })),
};

const builds = await Promise.all([
  build({
    ...command,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    plugins: [lateArithmetic],
    define: { VERSION: JSON.stringify(version) },
  }),
  build({ ...command, entryPoints: ['src/input/arithmetic.ts'], outfile: 'dist/arithmetic.cjs' }),
  build({ ...common, entryPoints: ['src/index.ts'], outfile: 'dist/index.js', format: 'esm', platform: 'neutral' }),
]);

const tsc = join('node_modules', 'typescript', 'bin', 'tsc');
execFileSync(process.execPath, [tsc, '--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/types'], {
  stdio: 'inherit',
});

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
