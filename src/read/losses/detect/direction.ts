/**
 * Whether lower or higher cells are better, and how that is known. Scores and predictions are valid losses to a parser,
 * so a telling name is the only warning that there is.
 */
import { faultAt, flag, type Text, usage, words } from '../../../problem/errors.js';
import * as remark from '../../../problem/remarks/reading.js';
import { shellWord } from '../../../problem/shell-word.js';
import { quote } from '../../../problem/words.js';
import { fileNameSaysLosses, isWellKnownScore, type Kind, kindOf, meansRight, saysLowerIsBetter } from '../../names.js';
import type { RemarkCollector } from '../remarks.js';
import { flagsSayScores, type ReadingFlags } from '../request.js';
import type { CellsAre } from './column-picks.js';
import type { LossColumn } from './plan.js';

export type Direction = Pick<LossColumn, 'isScore' | 'reason'>;

/** Gives the function that tells the direction of one of a file's columns. `said` is its `loss=` or `score=`. */
export function directionsIn(file: string, flags: ReadingFlags): (title: Title, said?: CellsAre) => Direction {
  const isNamedForLosses = fileNameSaysLosses(file);
  return (title, said) => {
    if (flags.label !== undefined) return { isScore: false, reason: 'flag' };
    if (said === 'loss' && flags.scoreRange)
      usage(
        words`${flag('column')} loss= and ${flag('scoreRange')} contradict each other.`,
        words`For scores write score=. For losses in a range, pass ${flag('maxLoss')}.`,
      );
    if (said === 'score' || flagsSayScores(flags)) return { isScore: true, reason: 'flag' };
    if (said === 'loss' || flags.lowerIsBetter || flags.layout) return { isScore: false, reason: 'flag' };
    // The file's name does not speak for a column whose own name hints otherwise, such as svm_correct or not_toxic.
    const hintsOtherwise = title.kind === 'scored' || title.kind === 'loss';
    const isConfirmed = isNamedAsLoss(title) || (isNamedForLosses && !hintsOtherwise);
    return { isScore: false, reason: isConfirmed ? 'name' : 'guess' };
  };
}

/** The first test spares a million numbered names the slower second. Its words are those that give no kind. */
export const isNamedAsLoss = ({ title, kind }: Title) =>
  (kind === 'loss' || /risk|incorrect|mis/i.test(title)) && saysLowerIsBetter(title);

/** The name of a column, row or array that is read although no `loss=` or `score=` has said what it holds. */
export interface Title {
  title: string;
  kind: Kind | undefined;
}

export const titleOf = (title: string): Title => ({ title, kind: kindOf(title) });

/** What the titles are the names of. */
export type Titled = 'column' | 'row' | 'hypothesis';

const flagsSayWhatCellsAre = (flags: ReadingFlags) =>
  flags.label !== undefined || flagsSayScores(flags) || flags.layout === 'matrix';

const ofKinds = (titles: Title[], ...kinds: Kind[]) =>
  titles.filter(({ kind }) => kind !== undefined && kinds.includes(kind)).map(({ title }) => title);

/** Refuses cells that their names show to be no losses, and notes those that are in doubt. */
export function checkTitles(
  file: string,
  titles: Title[],
  titled: Titled,
  flags: ReadingFlags,
  remarks: RemarkCollector,
): void {
  const noteStrays = (readAs: string, ...kinds: Kind[]) => {
    const strays = ofKinds(titles, ...kinds);
    if (strays.length > 0 && strays.length < titles.length) remarks.note(remark.doubtfulNames(file, readAs, strays));
  };
  if (flags.label !== undefined) noteStrays('predictions', 'label', 'score');
  if (flagsSayScores(flags)) noteStrays('scores', 'label', 'prediction', 'loss');
  if (flagsSayScores(flags) && titles.length > 0 && titles.every(isNamedAsLoss))
    doubtInvertedLosses(file, titles[0].title, flags, remarks);
  if (flagsSayWhatCellsAre(flags)) return;

  const refuse = (title: string, fault: string, remedy: Text, ifLosses: Text) => {
    const place = titled === 'column' ? { file, column: title } : { file, part: `${titled} ${quote(title)}` };
    throw faultAt(place, 'ambiguous', fault, words`${remedy} If they are losses after all, pass ${ifLosses}.`);
  };
  const scored = ofKinds(titles, 'score', 'scored');
  const score = scored.find(isWellKnownScore) ?? (scored.length === titles.length ? scored[0] : undefined);
  const [label] = ofKinds(titles, 'label');
  const predicted = label ?? ofKinds(titles, 'prediction')[0];
  if (predicted !== undefined) {
    const labels = label === undefined ? 'with the column or file of true labels' : shellWord(label);
    const scores = score
      ? words`, or pick the scores with ${flag('column')} ${shellWord(score)} ${flag('correct')}`
      : '';
    const fault = 'the cells seem to be labels and predictions, not losses.';
    refuse(
      predicted,
      fault,
      words`Pass ${flag('label')} ${labels}${scores}.`,
      sayLosses(predicted, titled, titles.length),
    );
  }
  if (score !== undefined && !flags.lowerIsBetter) {
    const remedy = words`Pass ${flag('correct')}, also called ${flag('higherIsBetter')}.`;
    refuse(score, 'the cells seem to be scores, not losses.', remedy, sayLosses(score, titled, titles.length));
  }
  if (!flags.lowerIsBetter && titles.some(({ kind }) => kind !== 'loss')) notePraise(flags, remarks);
  if (scored.length > 0 && scored.length < titles.length) remarks.note(remark.scoresAmongLosses(file, scored));
}

/** `--score-range` is easily taken for the range of losses, so it is refused. `--correct` has always been obeyed. */
function doubtInvertedLosses(file: string, title: string, flags: ReadingFlags, remarks: RemarkCollector): void {
  if (flags.scoreRange) {
    const fault = words`by its name ${quote(title)} holds losses, and ${flag('scoreRange')} says that higher is better.`;
    const remedy = words`For losses, pass ${flag('maxLoss')} in its place. If they are scores, say so with ${flag('column')} score=NAME.`;
    throw faultAt({ file }, 'ambiguous', fault, remedy);
  }
  remarks.note(remark.lossReadAsScore(file, title));
}

/** The flags that say that the cells under this title are losses. */
function sayLosses(title: string, titled: Titled, titleCount: number): Text {
  const asMatrix = words`${flag('layout')} matrix`;
  if (titled === 'row') return asMatrix;
  if (titled === 'hypothesis') return words`${flag('column')} loss=NAME`;
  return words`${flag('column')} ${shellWord(`loss=${title}`)}${titleCount > 1 ? [' or ', asMatrix] : ''}`;
}

/** `--values right=1,wrong=0` makes scores, whatever the column is called. */
function notePraise({ values = [] }: ReadingFlags, remarks: RemarkCollector): void {
  const least = Math.min(...values.map(([, value]) => value));
  const praise = values.find(([text, value]) => value > least && meansRight(text));
  if (praise) remarks.note(remark.praiseAsLoss(...praise));
}

/** `titles` are those of the columns or rows that held True or False. */
export function noteTruths(file: string, titles: string[], flags: ReadingFlags, remarks: RemarkCollector): void {
  if (flagsSayWhatCellsAre(flags) || flags.lowerIsBetter) return;
  if (titles.some((title) => kindOf(title) !== 'loss')) remarks.note(remark.trueIsError(file));
}
