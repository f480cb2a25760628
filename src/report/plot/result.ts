/** The figure of one result: a row for each of its bounds, or for each of its slices. */
import { boundedSlices, type Result, type Row } from '../../problem/result.js';
import { counted, grouped, quote } from '../../problem/words.js';
import { worstSlices } from '../details.js';
import { leaders, shownRows } from '../shown.js';
import type { Units } from '../units.js';
import type { Look } from '../view.js';
import { ALL_AT_ONCE, axisLabel, measureOf, nounOf, scopeLine } from './axis.js';
import type { IntervalRow, Intervals } from './intervals.js';

/** The slices of a mean have no bounds of their own, so very many of them are not worth their rows. */
const MOST_SLICES_OF_A_MEAN = 60;

type Ends = Pick<Row, 'risk'> & Partial<Pick<Row, 'value' | 'lower' | 'vacuous'>>;

/** A row whose numbers are still risks. */
interface NamedEnds extends Ends {
  name: string;
  isCertificate?: boolean;
}

/** The rows of a figure, and the words that depend on what they are. */
interface Listing {
  rows: NamedEnds[];
  /** It follows the title. */
  about?: string;
  /** It follows the confidence, and says whether the rows hold together. */
  together: string;
  /** What the dots are. */
  observed?: string;
}

const sliceName = ({ name, n }: { name: string; n: number }) => `${name} (n = ${grouped(n)})`;

function boundRows({ bounds, certificate }: Result, look: Look, usual = leaders(bounds, certificate.id)) {
  return shownRows(bounds, look, usual).map((row) => ({
    ...row,
    name: row.id,
    isCertificate: row.id === certificate.id,
  }));
}

function sliceListing(result: Result, look: Look): Listing {
  const { slices = [], certificate } = result;
  const drawn = worstSlices(result, look.top);
  return {
    rows: drawn.map((slice) => ({ ...slice, name: sliceName(slice), isCertificate: slice.name === certificate.slice })),
    about:
      drawn.length < slices.length
        ? `, in the worst ${drawn.length} of ${counted(slices.length, 'slice')}`
        : ', in each slice',
    together: ALL_AT_ONCE,
  };
}

function meanOfSlicesListing({ slices = [], certificate }: Result): Listing {
  const drawn = slices.length <= MOST_SLICES_OF_A_MEAN ? slices : [];
  const sliceRows = drawn.map((slice) => ({ name: sliceName(slice), risk: slice.risk }));
  return { rows: [...sliceRows, { ...certificate, name: 'their mean', isCertificate: true }], together: '' };
}

/** The bounds on a vote start from its own errors where those are known, and otherwise from its members' mean. */
function voteListing(result: Result, look: Look): Listing {
  const { vote, voteAtMost } = result.voteRisks ?? {};
  const own = vote ?? voteAtMost;
  const observed = vote === undefined ? 'observed, at most' : 'observed';
  const ofTheVote = result.bounds.filter(({ subject }) => subject === 'vote').map(({ id }) => id);
  const rows = boundRows(result, look, [...ofTheVote, 'kl']).map((row) =>
    row.subject === 'vote' ? { ...row, risk: own ?? row.risk } : { ...row, name: `${row.id} (a random member)` },
  );
  return {
    rows,
    about: ' of the majority vote',
    together: ' for each',
    observed: own === undefined ? "the members' mean" : observed,
  };
}

function listingOf(result: Result, look: Look): Listing {
  if (boundedSlices(result)) return sliceListing(result, look);
  if (result.slices) return meanOfSlicesListing(result);
  if (result.certificate.subject === 'vote') return voteListing(result, look);
  return { rows: boundRows(result, look), together: ' for each' };
}

function rowInUnits({ name, isCertificate, risk, value, lower, vacuous }: NamedEnds, units: Units): IntervalRow {
  return {
    name,
    bold: isCertificate,
    observed: units.observed(risk).value,
    bound: value === undefined ? undefined : units.bound(value),
    far: typeof lower === 'number' ? units.far(lower) : undefined,
    vacuous,
  };
}

export function resultIntervals(result: Result, look: Look): Intervals {
  const { certificate, models, positive } = result;
  const measure = measureOf(result, look);
  const { rows, about = '', together, observed = 'observed' } = listingOf(result, look);
  const subject = models
    ? `${quote(models.candidate.name)} against ${quote(models.baseline.name)}`
    : `Bounds on the ${nounOf(measure)}${positive === undefined ? '' : ` of the class ${quote(positive)}`}`;
  return {
    title: subject + about,
    scope: scopeLine(result, together),
    axis: `${axisLabel(measure)}: ${observed} (dot) and the bound`,
    rows: rows.map((row) => rowInUnits(row, measure.units)),
    certificate: measure.units.bound(certificate.value),
    marksZero: measure.isDifference,
  };
}
