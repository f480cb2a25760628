/** LZ4 frames. lz4js's own reader of frames takes a block's checksum, which polars writes, for its data. */
import { decompressBlock } from 'lz4js';

const FLAGS_AT = 4;
const HAS_BLOCK_CHECKSUMS = 0x10;
const HAS_CONTENT_SIZE = 0x08;
/** The top bit of a block's size says that the block is stored as it is. */
const IS_STORED = 2 ** 31;

export function fromLz4(packed: Uint8Array, length: number): Uint8Array {
  const output = new Uint8Array(length);
  const frame = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  const checksumBytes = frame[FLAGS_AT] & HAS_BLOCK_CHECKSUMS ? 4 : 0;
  let at = frame[FLAGS_AT] & HAS_CONTENT_SIZE ? 15 : 7;
  let written = 0;
  for (let size = frame.readUInt32LE(at); size !== 0; size = frame.readUInt32LE(at)) {
    const start = at + 4;
    const end = start + (size % IS_STORED);
    if (end > frame.length) break;
    if (size >= IS_STORED) written += frame.copy(output, written, start, end);
    else written = decompressBlock(packed, output, start, end - start, written);
    at = end + checksumBytes;
  }
  if (written !== output.length) throw new Error('an LZ4 frame has the wrong length');
  return output;
}
