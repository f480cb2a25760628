/** Bytes by name. The bundler turns constants into literals only from a file with no imports, and hot loops need that. */
export const LINE_FEED = 10;
export const RETURN = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const HASH = 35;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const ZERO = 48;
export const COLON = 58;
export const SEMICOLON = 59;
export const OPEN_ARRAY = 91;
export const BACKSLASH = 92;
export const CLOSE_ARRAY = 93;
export const SMALL_E = 101;
export const OPEN_OBJECT = 123;
export const CLOSE_OBJECT = 125;
