/** The safetensors format: a JSON header, then the tensors' bytes. */
import type { Place } from '../../problem/errors.js';
import { grouped, quote } from '../../problem/words.js';
import { parseJson } from '../json/json.js';
import { checkLimit, cutOff } from '../limits.js';
import { bytesAt, type SeekableBytes, streamOf } from '../source.js';
import { ELEMENT_TYPES } from './elements.js';
import { broken, isCounts, sizeOf, storedTensor, type Tensor } from './tensor.js';

/** `F32` is NumPy's `f4`. */
function typeOf(dtype: string): string {
  const [, kind, bits] = /^(BF|F|I|U)(8|16|32|64)$/.exec(dtype) ?? [];
  if (kind) return `${kind.toLowerCase()}${Number(bits) / 8}`;
  return dtype === 'BOOL' ? 'b1' : quote(dtype);
}

export function readSafetensors(blob: SeekableBytes, file: string): Tensor[] {
  const start = 8 + (blob.size < 8 ? 0 : Number(bytesAt(blob, 0, 8).readBigUInt64LE()));
  if (start > blob.size) throw cutOff({ file }, start, blob.size);
  checkLimit('header', start, file);
  const header = parseJson(bytesAt(blob, 8, start - 8).toString(), file, 1);
  if (!(header instanceof Map)) throw broken({ file }, 'it has a damaged header.');
  header.delete('__metadata__');
  const spans: { place: Place; from: number; to: number }[] = [];
  const tensors = [...header].map(([name, entry]): Tensor => {
    const place = { file, part: `tensor ${quote(name)}` };
    const [dtype, shape, offsets] = ['dtype', 'shape', 'data_offsets'].map((key) =>
      entry instanceof Map ? entry.get(key) : undefined,
    );
    if (typeof dtype !== 'string' || !isCounts(shape) || !isCounts(offsets) || offsets.length !== 2)
      throw broken(place, 'its entry in the header is damaged.');
    const [from, to] = offsets;
    const type = typeOf(dtype);
    const needed = sizeOf(shape) * (ELEMENT_TYPES.get(type)?.bytes ?? 0);
    if (start + to > blob.size) throw cutOff(place, start + to, blob.size);
    if (ELEMENT_TYPES.has(type) && to - from !== needed)
      throw broken(place, `${dtype} of shape [${shape}] takes ${grouped(needed)} bytes, not ${grouped(to - from)}.`);
    spans.push({ place, from, to });
    return storedTensor({ name, place, shape, fortran: false, type }, () => streamOf(blob, start + from, to - from));
  });
  spans.sort((one, other) => one.from - other.from || one.to - other.to);
  const overlap = spans.find((span, i) => i > 0 && span.from < spans[i - 1].to);
  if (overlap) throw broken(overlap.place, "its bytes overlap another tensor's.");
  return tensors;
}
