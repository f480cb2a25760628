/** The entries of a ZIP archive, each as a stream. zip.js reads the directory. Load this module late. */
import { crc32, inflateRawSync } from 'node:zlib';
import { type Entry, Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { faultAt, InputError, type Place } from '../problem/errors.js';
import { checkLimit, cutOff, damaged } from './limits.js';
import { blobOf, bytesAt, type SeekableBytes, type Source, streamOf } from './source.js';
import { type Compression, unpack } from './unpack.js';

/** The ways to pack an entry, by their numbers in an archive. `ratio` is the most that one can shrink anything. */
const METHODS: Record<number, { compression?: Compression; ratio: number }> = {
  0: { ratio: 1 },
  8: { compression: 'deflate', ratio: 1032 },
  93: { compression: 'zstd', ratio: 2 ** 16 },
};

/** The header before each entry's data has this many bytes, and then a name and an extra field. */
const LOCAL_HEADER = 30;
/** An entry of the directory has this many bytes, and then a name, an extra field and a comment. */
const DIRECTORY_ENTRY = 46;

const SMALL_ENTRY = 2 ** 18;
/** It is used again for each small entry, since buffers that wait to be collected were much of a log's memory. */
const scratch = Buffer.allocUnsafe(SMALL_ENTRY);

/** A log has an entry for each sample, and a stream costs more to set up than a small entry does to inflate. */
function inflatedAtOnce(packed: SeekableBytes, size: number, place: Place): Source {
  const input = scratch.subarray(0, packed.read(scratch, 0));
  try {
    return streamOf(blobOf(inflateRawSync(input, { maxOutputLength: SMALL_ENTRY, chunkSize: size + 64 })));
  } catch {
    throw damaged(place);
  }
}

/** A class, since closures for each of a log's many entries would take most of its memory. */
export class ZipEntry {
  readonly name: string;
  readonly size: number;
  private readonly stored: Pick<Entry, 'compressedSize' | 'offset' | 'signature' | 'encrypted' | 'compressionMethod'>;
  private readonly archive: { blob: SeekableBytes; file: string };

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

  private packed(): SeekableBytes {
    const { size, place } = this;
    const { blob } = this.archive;
    const { compressedSize: packed, offset, encrypted, compressionMethod } = this.stored;
    const remedy = 'Save it again, with no password and the usual compression.';
    if (encrypted || !METHODS[compressionMethod])
      throw faultAt(place, 'format', 'it is encrypted, or packed in an unusual way.', remedy);
    const { ratio } = METHODS[compressionMethod];
    checkLimit('inflated', size, place);
    const local = bytesAt(blob, offset, LOCAL_HEADER);
    if (local.length < LOCAL_HEADER) throw damaged(place);
    const start = offset + LOCAL_HEADER + local.readUInt16LE(26) + local.readUInt16LE(28);
    if (start + packed > blob.size || size > ratio * packed) throw cutOff(place, size, Math.min(packed, blob.size));
    return { size: packed, read: (target, at) => blob.read(target.subarray(0, Math.max(0, packed - at)), start + at) };
  }

  /** zip.js's own streams are not used, since they copy every chunk and check it in JavaScript. */
  private unpacked(): Source {
    const packed = this.packed();
    const { compression } = METHODS[this.stored.compressionMethod];
    if (compression === 'deflate' && Math.max(this.size, packed.size) < SMALL_ENTRY)
      return inflatedAtOnce(packed, this.size, this.place);
    return compression ? unpack(streamOf(packed), compression, this.place) : streamOf(packed);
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
      const endsEarly = done < size && count === 0 && target.length > 0;
      // PyTorch writes 0 where it was told to skip checksums.
      const failsChecksum = done === size && signature !== 0 && checksum !== signature;
      if (endsEarly || done > size || failsChecksum) throw damaged(this.place);
      return count;
    };
  }

  /** The bytes where they lie, unchecked, if they are not compressed. */
  inPlace(): SeekableBytes | undefined {
    return this.stored.compressionMethod ? undefined : this.packed();
  }
}

export async function zipEntries(blob: SeekableBytes, file: string): Promise<ZipEntry[]> {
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
    // The entries are taken one at a time. Each of zip.js's own takes kilobytes, and a log may have a great many.
    for await (const entry of archive.getEntriesGenerator()) {
      listed += DIRECTORY_ENTRY + entry.rawFilename.length + entry.rawExtraField.length + entry.rawComment.length;
      if (!entry.directory) entries.push(new ZipEntry(entry, whole));
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged(file);
  }
  // The directory's count and size must agree. zip.js warns of that too, but it warns of every PyTorch file.
  const { directoryOffset = 0, directoryLength } = archive;
  if (listed !== directoryLength || bytesAt(blob, directoryOffset + listed, 4).toString('latin1') === 'PK\x01\x02')
    throw damaged(file, 'its directory does not list as many entries as it declares');
  return entries;
}
