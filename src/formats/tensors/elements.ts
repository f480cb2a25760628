/** The types of an array's elements, each with its way to doubles. */

export interface ElementType {
  bytes: number;
  /** `buffer` is little-endian. */
  decode(buffer: ArrayBuffer, block: Float64Array, count: number): void;
}

type NumberArray = {
  BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): ArrayLike<number>;
};

function native(View: NumberArray): ElementType {
  return { bytes: View.BYTES_PER_ELEMENT, decode: (buffer, block, count) => block.set(new View(buffer, 0, count)) };
}

function byElement(bytes: number, valueAt: (view: DataView, offset: number) => number): ElementType {
  return {
    bytes,
    decode(buffer, block, count) {
      const view = new DataView(buffer);
      for (let i = 0; i < count; i++) block[i] = valueAt(view, i * bytes);
    },
  };
}

/** A 16-bit float with this many bits of fraction, through a table of all its values. */
function halfFloat(fractionBits: number): ElementType {
  const topExponent = 2 ** (15 - fractionBits) - 1;
  const bias = (topExponent - 1) / 2;
  const magnitudeOf = (exponent: number, fraction: number) => {
    if (exponent === topExponent) return fraction === 0 ? Number.POSITIVE_INFINITY : Number.NaN;
    return exponent === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (exponent - bias);
  };
  const decodeBits = (bits: number) => {
    const magnitude = magnitudeOf((bits >> fractionBits) & topExponent, (bits % 2 ** fractionBits) / 2 ** fractionBits);
    return bits >> 15 ? -magnitude : magnitude;
  };
  let table: Float32Array | undefined;
  return {
    bytes: 2,
    decode(buffer, block, count) {
      table ??= new Float32Array(2 ** 16).map((_, bits) => decodeBits(bits));
      const patterns = new Uint16Array(buffer);
      for (let i = 0; i < count; i++) block[i] = table[patterns[i]];
    },
  };
}

/** NumPy's longdouble on x86. Arm writes another format under the same name; its values come out as NaN, and are refused. */
function extendedFloat(view: DataView, offset: number): number {
  const signAndExponent = view.getUint16(offset + 8, true);
  const biasedExponent = signAndExponent & 0x7fff;
  const significand = Number(view.getBigUint64(offset, true)) / 2 ** 63;
  if (biasedExponent === 0) {
    // In Arm's format a number such as 0.5 also has zeros in these bytes, and shows only in the last one.
    const lastByte = view.getUint8(offset + 15);
    const mayBeArmNumber = lastByte === 0x3f || lastByte === 0x40;
    return significand === 0 && !mayBeArmNumber ? 0 : Number.NaN;
  }
  const exponent = biasedExponent - 16383;
  if (significand < 1 || Math.abs(exponent) >= 1075) return Number.NaN;
  return (signAndExponent >> 15 ? -significand : significand) * 2 ** exponent;
}

/** By NumPy's codes, and `bf2` for bfloat16. */
export const ELEMENT_TYPES = new Map<string, ElementType>([
  ['b1', native(Uint8Array)],
  ['u1', native(Uint8Array)],
  ['i1', native(Int8Array)],
  ['u2', native(Uint16Array)],
  ['i2', native(Int16Array)],
  ['u4', native(Uint32Array)],
  ['i4', native(Int32Array)],
  ['u8', byElement(8, (view, at) => view.getUint32(at + 4, true) * 2 ** 32 + view.getUint32(at, true))],
  ['i8', byElement(8, (view, at) => view.getInt32(at + 4, true) * 2 ** 32 + view.getUint32(at, true))],
  ['f2', halfFloat(10)],
  ['bf2', halfFloat(7)],
  ['f4', native(Float32Array)],
  ['f8', native(Float64Array)],
  ['f16', byElement(16, extendedFloat)],
]);
