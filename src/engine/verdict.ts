/** What a certificate says about a limit: that the risk is within it, beyond it, or that the examples cannot tell. */
import { boundNamed } from '../bounds/catalogue.js';
import { boundedSlices, type Inputs, type Result, type Slice } from '../problem/result.js';
import { inputsOfEntry, sharedInputs } from './entry-inputs.js';
import { lowerValue } from './evaluate.js';

export interface Judgement {
  verdict: 'passed' | 'failed' | 'undecided';
  /** The certificate's own lower end, at the upper end's share of δ. Null where it has none, or it was not needed. */
  lower: number | null;
}

export function judgeCertificate(id: string, value: number, inputs: Inputs, limit: number): Judgement {
  if (value <= limit) return { verdict: 'passed', lower: null };
  const lower = lowerValue(boundNamed(id), inputs);
  return { verdict: lower !== null && lower > limit ? 'failed' : 'undecided', lower };
}

function inputsOfSlice({ inputs, certificate }: Result, slice: Slice): Inputs {
  return slice.name === certificate.slice ? inputs : inputsOfEntry(sharedInputs(inputs), slice);
}

/** One for each slice that has a bound of its own, in their order. */
export function sliceVerdicts(result: Result, limit: number): Judgement[] {
  const slices = boundedSlices(result) ?? [];
  return slices.map((slice) =>
    judgeCertificate(result.certificate.id, slice.value, inputsOfSlice(result, slice), limit),
  );
}

/** One failed slice fails the whole, and is then named. */
export function verdictOf(result: Result, limit: number): Judgement & { slice?: string } {
  const { certificate, inputs, slices = [] } = result;
  const own = { ...judgeCertificate(certificate.id, certificate.value, inputs, limit), slice: certificate.slice };
  if (own.verdict !== 'undecided') return own;
  const judgements = sliceVerdicts(result, limit);
  const failed = judgements.findIndex(({ verdict }) => verdict === 'failed');
  return failed < 0 ? own : { ...judgements[failed], slice: slices[failed].name };
}
