const NARROW = /^[ -\u02ff\u0370-\u10ff\u2010-\u25ff]*$/;

/**
 * The cells that text takes on a terminal: none for colour codes and combining marks, two for East Asian letters and
 * emoji. The build gives this to cli-table3 as well, whose own measure takes a tenth of a one-off's time to load.
 */
export function cellsWide(text: string): number {
  if (NARROW.test(text)) return text.length;
  const visible = text.replace(/\p{Cc}\[[\d;]*m|\p{M}|\p{Cf}/gu, '');
  const wide = visible.match(
    /[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/gu,
  );
  return [...visible].length + (wide?.length ?? 0);
}
