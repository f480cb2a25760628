/** Axes: from values to positions, with ticks at round numbers. */

export interface Scale {
  ticks: { value: number; label: string }[];
  /** From 0 at one end of the axis to 1 at the other. */
  share(value: number): number;
}

/** Whether a number reads well without a power of ten. */
const isShort = (value: number) => value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e5);

function tickLabel(value: number, plain: boolean): string {
  const clean = Number(value.toPrecision(12));
  if (clean === 0 || plain) return String(clean).replace('-', '−');
  const [mantissa, power] = clean.toExponential().split('e');
  const raised = [...String(Number(power))].map((digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻').join('');
  return `${mantissa === '1' ? '' : `${mantissa.replace('-', '−')}×`}10${raised}`;
}

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
}

/** Up to about seven ticks, at multiples of 1, 2 or 5 times a power of ten. */
function linearTicks(low: number, high: number): number[] {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 6)) || Number.MIN_VALUE;
  const step = unit * ([1, 2, 5, 10].find((factor) => (high - low) / (unit * factor) <= 7) ?? 10);
  return range(Math.ceil(low / step), Math.floor(high / step)).map((index) => index * step);
}

/** Ticks at powers of ten, and at their doubles and fivefolds on a short axis. A very short one gets linear ticks. */
function logTicks(low: number, high: number): number[] {
  const decades = range(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)));
  const span = Math.log10(high) - Math.log10(low);
  const decadesPerTick = Math.ceil(span / 8);
  const factors = span < 2.5 ? [1, 2, 5] : [1];
  const ticks = decades
    .filter((power) => power % decadesPerTick === 0)
    .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)));
  const inside = ticks.filter((tick) => tick >= low && tick <= high);
  return inside.length >= 3 ? inside : linearTicks(low, high);
}

/** A scale over the values, with `margin` of its length to spare at each end. It is logarithmic only if it can be. */
export function scaleOver(values: number[], log = false, margin = 0.04): Scale {
  const least = values.reduce((one, other) => Math.min(one, other));
  const most = values.reduce((one, other) => Math.max(one, other));
  const isLog = log && least > 0;
  const [into, back] = isLog ? [Math.log, Math.exp] : [Number, Number];
  const span = into(most) - into(least);
  // Values that are all alike still need an axis of some length.
  const spare = span > 1e-9 * Math.abs(into(most)) ? margin * span : 0.1 * Math.abs(into(most)) || 1;
  const start = least >= 0 && !isLog ? Math.max(0, least - spare) : into(least) - spare;
  const end = Math.min(into(most) + spare, Number.MAX_VALUE);
  const low = Math.max(back(start), isLog ? Number.MIN_VALUE : -Number.MAX_VALUE);
  const high = Math.min(back(end), Number.MAX_VALUE);
  const marks = (isLog ? logTicks : linearTicks)(low, high);
  const plain = isLog ? marks.every(isShort) : marks.some((mark) => mark !== 0 && isShort(mark)) && high < 1e7;
  const ticks = marks.map((value) => ({ value, label: tickLabel(value, plain) }));
  return { ticks, share: (value) => (into(value) - start) / (end - start) };
}
