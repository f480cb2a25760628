export type ErrorCode =
  /** Flags are missing, contradict each other or would have no effect. */
  | 'usage'
  /** A value is malformed or out of range. */
  | 'value'
  /** A file cannot be opened or written. */
  | 'file'
  /** A file is damaged, or not in a form that can be read. */
  | 'format'
  /** A file can be read in two ways. */
  | 'ambiguous'
  /** Two inputs disagree in their names or sizes. */
  | 'mismatch'
  /** An input is past a stated limit. */
  | 'limit';

/** A fault in what the user gave. The message names the place and the remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function usage(message: string): never {
  throw new InputError('usage', message);
}

/** Runs `action`, and rewords any InputError that it throws: to add a place, say. */
export function rewording<T>(action: () => T, reword: (message: string) => string): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.code, reword(error.message)) : error;
  }
}
