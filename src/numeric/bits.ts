/** Sets of whole numbers that are kept as bits, 32 to a word. */

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How many members two sets have in common. Their arrays may differ in length. */
export function countCommonBits(one: Int32Array, other: Int32Array): number {
  let common = 0;
  for (let i = 0, end = Math.min(one.length, other.length); i < end; i++) common += countBits(one[i] & other[i]);
  return common;
}
