/** The entries of a ZIP archive, each as a stream. zip.js reads the directory. Load this module late. */
import { crc32, inflateRawSync } from 'node:zlib';
import { type Entry, Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { faultAt, InputError, type Place } from '../problem/errors.js';
import { checkLimit, cutOff, damaged } from './limits.js';
import { type Blob, blobOf, bytesAt, type Source, streamOf } from './source.js';
import { unpack } from './unpack.js';

/** By their numbers in an archive, each with the most that it can shrink anything. */
const METHODS: Record<number, [method: 'deflate' | 'zstd' | undefined, ratio: number]> = {
  0: [undefined, 1],
  8: ['deflate', 1032],
  93: ['zstd', 2 ** 16],
};

const SMALL = 2 ** 18;
/** Used again for each small entry: buffers that wait to be collected are much of a log's memory. */
const scratch = Buffer.allocUnsafe(SMALL);

/** A log has an entry for each sample, and a stream costs more to set up than a small entry does to inflate. */
function inflatedAtOnce(packed: Blob, size: number, place: Place): Source {
  const input = scratch.subarray(0, packed.read(scratch, 0));
  try {
    return streamOf(blobOf(inflateRawSync(input, { maxOutputLength: SMALL, chunkSize: size + 64 })));
  } catch {
    throw damaged(place);
  }
}

/** A class, since closures for each of a log's many entries would take most of its memory. */
export class ZipEntry {
  readonly name: string;
  readonly size: number;
  private readonly stored: Pick<Entry, 'compressedSize' | 'offset' | 'signature' | 'encrypted' | 'compressionMethod'>;
  private readonly archive: { blob: Blob; file: string };

  constructor(listed: Entry, archive: ZipEntry['archive']) {
    const { compressedSize, offset, signature, encrypted, compressionMethod } = listed;
    this.stored = { compressedSize, offset, signature, encrypted, compressionMethod };
    this.name = listed.filename;
    this.size = listed.uncompressedSize;
    this.archive = archive;
  }

  get place(): Place {
    return { file: this.archive.file, part: this.name };
  }

  private packed(): Blob {
    const { size, place } = this;
    const { blob } = this.archive;
    const { compressedSize: packed, offset, encrypted, compressionMethod } = this.stored;
    const remedy = 'Save it again, with no password and the usual compression.';
    if (encrypted || !METHODS[compressionMethod])
      throw faultAt(place, 'format', 'it is encrypted, or packed in an unusual way.', remedy);
    const [, ratio] = METHODS[compressionMethod];
    checkLimit('inflated', size, place);
    const local = bytesAt(blob, offset, 30);
    if (local.length < 30) throw damaged(place);
    const start = offset + 30 + local.readUInt16LE(26) + local.readUInt16LE(28);
    if (start + packed > blob.size || size > ratio * packed) throw cutOff(place, size, Math.min(packed, blob.size));
    return { size: packed, read: (target, at) => blob.read(target.subarray(0, Math.max(0, packed - at)), start + at) };
  }

  /** Not by zip.js's own streams, which copy every chunk and check it in JavaScript. */
  private unpacked(): Source {
    const packed = this.packed();
    const [method] = METHODS[this.stored.compressionMethod];
    if (method === 'deflate' && Math.max(this.size, packed.size) < SMALL)
      return inflatedAtOnce(packed, this.size, this.place);
    return method ? unpack(streamOf(packed), method, this.place) : streamOf(packed);
  }

  /** The checksum is checked as the last byte is read. */
  open(): Source {
    const { size } = this;
    const { signature } = this.stored;
    const source = this.unpacked();
    let done = 0;
    let checksum = 0;
    return async (target) => {
      const count = await source(target);
      done += count;
      if (count > 0) checksum = crc32(target.subarray(0, count), checksum);
      // PyTorch writes 0 where it was told to skip checksums.
      if (done === size ? signature !== 0 && checksum !== signature : done > size || (count === 0 && target.length > 0))
        throw damaged(this.place);
      return count;
    };
  }

  /** The bytes where they lie, unchecked, if they are not compressed. */
  inPlace(): Blob | undefined {
    return this.stored.compressionMethod ? undefined : this.packed();
  }
}

export async function zipEntries(blob: Blob, file: string): Promise<ZipEntry[]> {
  const bytes = Object.assign(new Reader(blob), {
    size: blob.size,
    readUint8Array: async (offset: number, length: number) => {
      checkLimit('header', Math.min(length, blob.size), file);
      return new Uint8Array(bytesAt(blob, offset, length));
    },
  });
  const archive = new ZipReader(bytes, { filenameValidation: 'tolerant' });
  const entries: ZipEntry[] = [];
  const whole = { blob, file };
  let listed = 0;
  try {
    // One at a time: each of zip.js's own takes kilobytes, and a log may have a great many.
    for await (const entry of archive.getEntriesGenerator()) {
      listed += 46 + entry.rawFilename.length + entry.rawExtraField.length + entry.rawComment.length;
      if (!entry.directory) entries.push(new ZipEntry(entry, whole));
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged(file);
  }
  // Its count, its size and its entries must agree. zip.js's own warning of this is also given for any PyTorch file.
  const { directoryOffset = 0, directoryLength } = archive;
  if (listed !== directoryLength || bytesAt(blob, directoryOffset + listed, 4).toString('latin1') === 'PK\x01\x02')
    throw damaged(file, 'its directory does not list as many entries as it declares');
  return entries;
}
