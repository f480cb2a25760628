/** NumPy's .npy format, and .npz, which is a ZIP of such files. */
import { faultAt, type Place } from '../../problem/errors.js';
import { quote, repeatedName } from '../../problem/words.js';
import type { Content } from '../content.js';
import { checkLimit, cutOff } from '../limits.js';
import { blobOf, readBytes, type Source, streamOf } from '../source.js';
import type { ZipEntry } from '../zip.js';
import { ELEMENT_TYPES } from './elements.js';
import { broken, sizeOf, storedTensor, type Tensor, unreadableType } from './tensor.js';

async function readHeader(source: Source, place: Place): Promise<{ text: string; length: number }> {
  const exactly = async (length: number) => {
    const bytes = await readBytes(source, length);
    if (bytes.length < length) throw cutOff(place, length, bytes.length);
    return bytes;
  };
  const start = await exactly(8);
  if (start.toString('latin1', 0, 6) !== '\x93NUMPY')
    throw faultAt(place, 'format', 'it is not a NumPy array.', 'Save it with numpy.save.');
  const lengthBytes = start[6] === 1 ? 2 : 4;
  const length = (await exactly(lengthBytes)).readUIntLE(0, lengthBytes);
  checkLimit('header', length, place);
  return { text: (await exactly(length)).toString('latin1'), length: 8 + lengthBytes + length };
}

/** Text of a fixed width, padded with zeros: `U7` is seven UTF-32 letters, and `S7` seven bytes. */
function textsOf({ type, place }: Tensor, open: () => Promise<Source>, bigEndian: boolean): Tensor['openTexts'] {
  if (!/^[US][1-9]\d*$/.test(type)) return undefined;
  const width = Number(type.slice(1)) * (type[0] === 'U' ? 4 : 1);
  const decode = (bytes: Buffer) => {
    if (type[0] === 'S') return bytes.toString().replaceAll('\0', '');
    if (bigEndian) bytes.swap32();
    let text = '';
    for (let at = 0; at < width; at += 4) {
      const letter = bytes.readUInt32LE(at);
      if (letter > 0x10ffff) throw broken(place, 'its text is damaged.');
      if (letter > 0) text += String.fromCodePoint(letter);
    }
    return text;
  };
  return () => {
    let source: Source | undefined;
    return async (count) => {
      checkLimit('inMemory', count * width, place);
      source ??= await open();
      const bytes = await readBytes(source, count * width);
      if (bytes.length < count * width) throw cutOff(place, count * width, bytes.length);
      return Array.from({ length: count }, (_, i) => decode(bytes.subarray(i * width, (i + 1) * width)));
    };
  };
}

/** `head` and `open` both give the file from its start: for the header, and later for the values. */
async function npyTensor(name: string, place: Place, head: Source, open: () => Source, held?: number): Promise<Tensor> {
  const header = await readHeader(head, place);
  const lengths = /['"]shape['"]:\s*\(([\d\s,L]*)\)/.exec(header.text)?.[1];
  const order = /['"]fortran_order['"]:\s*(True|False)/.exec(header.text)?.[1];
  if (lengths === undefined || !order) throw broken(place, 'it has a damaged header.');
  const [, byteOrder, type = 'records'] = /['"]descr['"]:\s*['"]([<>|=]?)([\w[\]]+)['"]/.exec(header.text) ?? [];
  if (type.startsWith('O')) throw unreadableType('pickled Python objects', place);
  const shape = lengths.match(/\d+/g)?.map(Number) ?? [];
  const needed = header.length + sizeOf(shape) * (ELEMENT_TYPES.get(type)?.bytes ?? 0);
  if (held !== undefined && needed > held) throw cutOff(place, needed, held);
  const values = async () => {
    const source = open();
    await readBytes(source, header.length);
    return source;
  };
  const fortran = order === 'True' && shape.length > 1;
  const tensor = storedTensor({ name, place, shape, fortran, type }, values, byteOrder === '>');
  return { ...tensor, openTexts: textsOf(tensor, values, byteOrder === '>') };
}

/** Its one array has no name, and is streamed: it can be opened once. */
export async function readNpy({ name, head, stream, size }: Content): Promise<Tensor[]> {
  return [await npyTensor('', { file: name }, streamOf(blobOf(head)), () => stream, size)];
}

export async function readNpz(entries: ZipEntry[], file: string): Promise<Tensor[]> {
  const repeated = repeatedName(entries.map(({ name }) => name));
  if (repeated) throw broken({ file }, `the array ${quote(repeated)} is repeated.`);
  const tensors: Tensor[] = [];
  for (const entry of entries) {
    const name = entry.name.slice(0, -'.npy'.length);
    const open = () => entry.open();
    tensors.push(await npyTensor(name, { file, part: `array ${quote(name)}` }, open(), open, entry.size));
  }
  return tensors;
}
