/** The typed values of Parquet and Arrow as cells, with all their digits. */
import { InputError } from '../../problem/errors.js';
import { dateText, type Json } from '../cells.js';
import { damaged } from '../limits.js';

/** Runs a library's decoder. Whatever it throws is a sign of damage, since what is unsupported was refused before. */
export function decoding<T>(file: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    throw error instanceof InputError ? error : damaged(file, `it cannot be decoded (${(error as Error).message})`);
  }
}

/** The number `unscaled`·10^−scale. */
export function decimalText(unscaled: bigint, scale: number): string {
  if (unscaled === 0n && scale <= 0) return '0';
  if (scale <= 0) return `${unscaled}${'0'.repeat(-scale)}`;
  const sign = unscaled < 0 ? '-' : '';
  const digits = String(unscaled < 0 ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${sign}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** A whole number in two's complement, with its most significant byte first. */
export function signedInteger(bytes: Uint8Array): bigint {
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x0${Buffer.from(bytes).toString('hex')}`));
}

const NANOSECONDS_IN_SECOND = 1_000_000_000n;

/** A moment, given in nanoseconds since 1970. Two moments never have the same text, so that they can serve as ids. */
export function timestampText(nanoseconds: bigint): string {
  const fraction = ((nanoseconds % NANOSECONDS_IN_SECOND) + NANOSECONDS_IN_SECOND) % NANOSECONDS_IN_SECOND;
  const second = dateText(new Date(1000 * Number((nanoseconds - fraction) / NANOSECONDS_IN_SECOND)));
  if (second === null) return `${nanoseconds} ns since 1970`;
  if (fraction === 0n) return second;
  const decimals = String(fraction)
    .padStart(9, '0')
    .replace(/(?:000)+$/, '');
  return `${second.includes(' ') ? second : `${second} 00:00:00`}.${decimals}`;
}

export function cellOf(value: unknown): Json {
  if (typeof value === 'string') return value.trim();
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'object' || value === null) return (value as Json | undefined) ?? null;
  if (value instanceof Date) return dateText(value);
  // Without the prefix, the bytes 00 10 would be read as the number ten.
  if (value instanceof Uint8Array)
    return `0x${Buffer.from(value.buffer, value.byteOffset, value.length).toString('hex')}`;
  if (Array.isArray(value)) return value.map(cellOf);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return new Map(entries.map(([key, inner]) => [String(key), cellOf(inner)]));
}
