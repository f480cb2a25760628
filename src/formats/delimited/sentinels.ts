/**
 * The scanner's loops give and hold plain integers, which V8 keeps in registers. These stand where there is no such
 * integer. They have a file with no imports, so that the bundler writes them into the loops.
 */

/** In place of a position in the bytes: the scanner leaves this cell or row to the general path. */
export const DECLINED = -1;
/** In place of an index in a batch: the column is not wanted there. */
export const UNWANTED = -1;
/** In place of a byte: it is equal to none. */
export const NO_BYTE = -1;
