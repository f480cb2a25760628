/** Scores and predictions are valid losses to a parser, so a telling name is the only warning that there is. */
import { faultAt, flag, type Text, words } from '../../problem/errors.js';
import { counted, quote, someOf } from '../../problem/words.js';
import { type Kind, kindOf, meansRight } from '../names.js';
import type { Job, Reading } from './job.js';

/** A column, row or array that is read although no flag has said what it holds. */
export interface Titled {
  title: string;
  kind: Kind | undefined;
}

export const titledAs = (title: string): Titled => ({ title, kind: kindOf(title) });

/** A flag has said what the cells hold. */
const isSaid = ({ label, correct, layout }: Reading) => label || correct || layout === 'matrix';

export function questionNames(file: string, all: Titled[], job: Job, noun = 'column'): void {
  const { reading, remarks } = job;
  const titlesOf = (...kinds: Kind[]) =>
    all.filter(({ kind }) => kind && kinds.includes(kind)).map(({ title }) => title);
  const doubt = (titles: string[], reads: string) => {
    const text = `${file}: the ${reads} include ${someOf(titles)}, despite the name. If that is wrong, pick the others with --column.`;
    if (titles.length > 0 && titles.length < all.length) remarks.note('doubtful-name', text);
  };
  if (reading.label) doubt(titlesOf('label', 'score'), 'predictions');
  if (reading.correct) doubt(titlesOf('label', 'prediction', 'loss'), 'scores');
  if (isSaid(reading)) return;
  const ask = (title: string, fault: string, remedy: Text) => {
    const say =
      noun === 'row'
        ? words`${flag('layout')} matrix`
        : words`${flag('column')} loss=${noun === 'column' ? title : 'NAME'}`;
    const whole = noun === 'column' && all.length > 1 ? words` or ${flag('layout')} matrix` : '';
    const place = noun === 'column' ? { file, column: title } : { file, part: `${noun} ${quote(title)}` };
    throw faultAt(place, 'ambiguous', fault, words`${remedy} If they are losses after all, pass ${say}${whole}.`);
  };
  const [[label], [prediction], [score]] = [titlesOf('label'), titlesOf('prediction'), titlesOf('score')];
  const scored = titlesOf('scored');
  const marks = score ?? (scored.length === all.length ? scored[0] : undefined);
  if (label ?? prediction) {
    const scores = marks ? words`, or pick the scores with ${flag('column')} ${marks} ${flag('correct')}` : '';
    const remedy = words`Pass ${flag('label')} ${label ?? 'with the column or file of true labels'}${scores}.`;
    ask(label ?? prediction, 'the cells seem to be labels and predictions, not losses.', remedy);
  }
  if (marks) ask(marks, 'the cells seem to be scores, not losses.', words`Pass ${flag('correct')}.`);
  noteValues(all, job);
  if (scored.length > 0)
    remarks.note(
      'doubtful-name',
      `${file}: the losses include ${someOf(scored)}, despite the name. For a score, pass --column score=NAME.`,
    );
}

/** `read` are the columns or rows that hold True or False. */
export function noteTruths(file: string, read: Titled[], { reading, remarks }: Job): void {
  if (isSaid(reading) || read.every(({ kind }) => kind === 'loss')) return;
  const text = `${file}: True was read as an error, and False as none. If True means right, pass --correct.`;
  remarks.note('true-is-error', text);
}

/** `right=1,wrong=0` makes scores. `read` are the columns or rows that no flag has called losses. */
function noteValues(read: Titled[], { reading, remarks }: Job): void {
  if (read.every(({ kind }) => kind === 'loss')) return;
  const least = Math.min(...(reading.values ?? []).map(([, value]) => value));
  const praise = reading.values?.find(([text, value]) => value > least && meansRight(text));
  if (praise)
    remarks.note(
      'doubtful-values',
      `"${praise[0]}" was read as a loss of ${praise[1]}. If it is a score, pass --correct.`,
    );
}

const LOSS_FUNCTIONS = { 'zero-one': '', absolute: ', by absolute error', squared: ', by squared error', 'top-1': '' };

/** `passed is a score`, `3 columns of losses` */
export function cellsInWords(titles: (string | undefined)[], scores: boolean[], job: Job, noun = 'column'): string {
  const { label, lossFunction = 'zero-one' } = job.reading;
  const short = (title: string) => (title.length > 40 ? `${title.slice(0, 37)}...` : title);
  const against = label === undefined ? '' : ` of ${short(label)}${LOSS_FUNCTIONS[lossFunction]}`;
  if (lossFunction === 'top-1')
    return `scores of ${counted(titles.length, 'class', 'classes')}, top-1 against ${short(label ?? '')}`;
  const both = scores.includes(true) && scores.includes(false);
  const [one, many] = label ? ['prediction', 'predictions'] : scores[0] ? ['score', 'scores'] : ['loss', 'losses'];
  if (titles.length > 1) return `${counted(titles.length, noun)} of ${both ? 'scores and losses' : many}${against}`;
  return titles[0] && titles[0] !== one
    ? `${short(titles[0])} is a ${one}${against}`
    : `each cell is a ${one}${against}`;
}
