/** The bytes that JSON's numbers, words and escapes are made of. As in ../ascii.ts, no imports lets the bundler inline them. */
export const TAB = 9;
export const POINT = 46;
export const SLASH = 47;
export const NINE = 57;
export const CAPITAL_I = 73;
export const SMALL_A = 97;
export const SMALL_B = 98;
export const SMALL_F = 102;
export const SMALL_N = 110;
export const SMALL_R = 114;
export const SMALL_T = 116;
export const SMALL_U = 117;
export const LAST_ASCII = 127;

/** Setting this bit turns a capital letter into a small one. */
export const LOWER_CASE_BIT = 32;

/** In ASCII, each closing bracket comes this far after its opening one. */
export const OPEN_TO_CLOSE = 2;
