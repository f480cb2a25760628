import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openTensors, withFile } from '../../src/formats/file.ts';
import { UnlistedObject, unpickle } from '../../src/formats/tensors/pickle.ts';
import { readAll, sizeOf } from '../../src/formats/tensors/tensor.ts';
import { asTyped } from '../support/errors.ts';
import { folderWith, json } from '../support/run.ts';

const FOLDER = fileURLToPath(new URL('torch', import.meta.url));
const { views } = JSON.parse(readFileSync(join(FOLDER, 'expected.json'), 'utf8'));

async function oneByOne(tensor) {
  const [read, block, values] = [tensor.open(), new Float64Array(1), []];
  while (values.length < sizeOf(tensor.shape)) values.push(await read(block, 1).then(() => block[0]));
  return values;
}

function contents(path, key = undefined, valuesOf = readAll) {
  return withFile(path, {}, async (file) => {
    const found = {};
    for (const tensor of await openTensors(file, key))
      found[tensor.name] = { shape: tensor.shape, values: [...(await valuesOf(tensor))] };
    return found;
  }).catch(asTyped);
}

test.each(['views.pt', 'deflated.pt', 'protocol4.pt'])(
  '%s holds what PyTorch says, in every view and type',
  async (name) => {
    expect(await contents(join(FOLDER, name))).toEqual(views);
    expect(await contents(join(FOLDER, name), undefined, oneByOne)).toEqual(views);
  },
);

test('a key picks part of a checkpoint, whatever lies beside it', async () => {
  expect(Object.keys(await contents(join(FOLDER, 'training.pth'), 'model'))).toHaveLength(6);
  expect(await contents(join(FOLDER, 'training.pth'), 'optimizer.param_groups[0].betas')).toEqual({
    '': { shape: [2], values: [0.9, 0.999] },
  });
});

test('losses are read from a tensor', () => {
  const { inputs } = json(['holdout', '--losses', join(FOLDER, 'losses.pt'), '--key', 'held']);
  expect(inputs).toMatchObject({ n: 40, risk: 0.125 });
});

test.each([
  ['model.pt', undefined, /"torch.nn.modules.linear.Linear".*torch.save\(model.state_dict\(\)/],
  ['model.pt', 'weight', /state_dict/],
  ['training.pth', undefined, /"args": it holds a pickled "argparse.Namespace".*--key/],
  ['training.pth', 'modle', /no tensors under --key "modle".*Did you mean "model"/],
  ['training.pth', 'seeds', /"seeds.0": .*long integer/],
  ['sparse.pt', undefined, /"sparse": .*_rebuild_sparse_tensor/],
  ['legacy.pt', undefined, /before 1.6.*torch.save\(torch.load/],
])('%s is refused with the key %s', async (name, key, message) => {
  await expect(contents(join(FOLDER, name), key)).rejects.toThrow(message);
});

test('a name that is not on the list is recorded, and calling it gives an inert value', () => {
  const { value, unlisted } = unpickle(Buffer.from('\x80\x02cbuiltins\nprint\nU\x02hi\x85R.', 'latin1'));
  expect(value).toBeInstanceOf(UnlistedObject);
  expect(unlisted).toEqual(['builtins.print']);
});

test('a changed byte in a storage is noticed', async () => {
  const bytes = Buffer.from(readFileSync(join(FOLDER, 'views.pt')));
  bytes[bytes.indexOf(Buffer.from(Float32Array.from(views.whole.values).buffer)) + 5] ^= 1;
  await expect(contents(join(folderWith({ 'm.pt': bytes }), 'm.pt'))).rejects.toThrow(/damaged/);
});

test('an .npz whose directory and count disagree is refused', async () => {
  for (const change of [1, -1]) {
    const bytes = Buffer.from(readFileSync(join(FOLDER, 'tensorflow.npz')));
    const end = bytes.lastIndexOf('PK\x05\x06', undefined, 'latin1');
    for (const at of [8, 10]) bytes.writeUInt16LE(bytes.readUInt16LE(end + at) + change, end + at);
    await expect(contents(join(folderWith({ 'm.npz': bytes }), 'm.npz'))).rejects.toThrow(/damaged/);
  }
});

test('an .npz whose directory is cut short by one entry is refused', async () => {
  const bytes = readFileSync(join(FOLDER, 'tensorflow.npz'));
  const [last, end] = ['PK\x01\x02', 'PK\x05\x06'].map((mark) => bytes.lastIndexOf(mark, undefined, 'latin1'));
  const trailer = Buffer.from(bytes.subarray(end));
  trailer.writeUInt32LE(trailer.readUInt32LE(12) - (end - last), 12);
  for (const kept of [last, end]) {
    const folder = folderWith({ 'm.npz': Buffer.concat([bytes.subarray(0, kept), trailer]) });
    await expect(contents(join(folder, 'm.npz'))).rejects.toThrow(/damaged/);
  }
});
