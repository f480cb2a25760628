/** Writes the synthetic network of docs/networks.md and docs/compression.md. The losses are really those of its weights. */
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { seeded, times } from './synthetic.mjs';

const [FEATURES, EXAMPLES, DRAWS] = [12, 2000, 400];
const { normal } = seeded(2);
const write = (name, ...parts) =>
  writeFileSync(new URL(`../fixtures/${name}`, import.meta.url), Buffer.concat(parts.map((part) => Buffer.from(part))));

function writeTensors(file, tensors) {
  let offset = 0;
  const entries = Object.entries(tensors).map(([name, { length }]) => {
    offset += 4 * length;
    return [name, { dtype: 'F32', shape: [length], data_offsets: [offset - 4 * length, offset] }];
  });
  const header = JSON.stringify(Object.fromEntries(entries));
  const values = Float32Array.from(Object.values(tensors).flat());
  write(file, BigUint64Array.of(BigInt(header.length)).buffer, header, values.buffer);
}

const centre = times(FEATURES, () => 0.55 * normal());
const examples = times(EXAMPLES, (i) => {
  const label = i % 2 ? 1 : -1;
  return { label, features: centre.map((value) => label * value + normal()) };
});
const errs = (weights, bias, { label, features }) =>
  Number(label * features.reduce((sum, value, j) => sum + value * weights[j], bias) <= 0);

function reportErrors(file, weights, bias) {
  const errors = examples.reduce((sum, example) => sum + errs(weights, bias, example), 0);
  console.log(`${file} errs on ${errors} of ${EXAMPLES} examples.`);
}

// One layer, trained as the difference of the class means.
const mean = centre.map((_, j) =>
  Math.fround((2 * examples.reduce((sum, { label, features }) => sum + label * features[j], 0)) / EXAMPLES),
);
const RHO = -1.5;
const NORM = { 'norm.scale': mean.map(() => 1) };
writeTensors('network.safetensors', {
  'fc.weight.mu': mean,
  'fc.weight.rho': mean.map(() => RHO),
  'fc.bias.mu': [0],
  'fc.bias.rho': [RHO],
  ...NORM,
});

const deviation = Math.log1p(Math.exp(RHO));
const draws = times(DRAWS, () => [mean.map((value) => value + deviation * normal()), deviation * normal()]);
const description = `{'descr': '|b1', 'fortran_order': False, 'shape': (${EXAMPLES}, ${DRAWS}), }`.padEnd(117);
const losses = Buffer.from(examples.flatMap((example) => draws.map(([weights, bias]) => errs(weights, bias, example))));
write(
  'network-draws.npy.gz',
  gzipSync(Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${description}\n`, 'latin1'), losses])),
);

// The first of those draws, as the one network that is shipped.
const [drawnWeights, drawnBias] = [draws[0][0].map(Math.fround), Math.fround(draws[0][1])];
writeTensors('network-drawn.safetensors', { 'fc.weight': drawnWeights, 'fc.bias': [drawnBias], ...NORM });
reportErrors('network-drawn.safetensors', drawnWeights, drawnBias);

// The weights of the mean in four bits each, two to a byte.
const step = Math.max(...mean.map(Math.abs)) / 7;
const levels = mean.map((value) => Math.round(value / step));
write(
  'quantized.bin',
  times(FEATURES / 2, (i) => 16 * (levels[2 * i] + 8) + levels[2 * i + 1] + 8),
);
reportErrors('quantized.bin', levels, 0);
