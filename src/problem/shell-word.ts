/** Users' text inside a command that a message suggests. */

/** The text as one word of a shell command: as it is where that is safe, and otherwise in single quotes. */
export function shellWord(text: string): string {
  // zsh expands a leading `=`, so that needs quotes too.
  const isSafe = /^[\w./,:@+%-][\w./=,:@+%-]*$/.test(text);
  return isSafe ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
