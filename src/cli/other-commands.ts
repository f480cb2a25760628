import { check } from './check.js';
import { decode } from './decode.js';
import { explain } from './explain.js';
import { surrogates } from './surrogates.js';

/** The commands that compute no bound of their own. */
export const OTHER_COMMANDS = [check, surrogates, decode, explain];
