/** A running sum whose error does not grow with the number of terms (Neumaier). Terms must be finite. */
export class Sum {
  private high = 0;
  private low = 0;

  add(term: number): void {
    const next = this.high + term;
    this.low += Math.abs(this.high) >= Math.abs(term) ? this.high - next + term : term - next + this.high;
    this.high = next;
  }

  get value(): number {
    return Number.isFinite(this.high) ? this.high + this.low : this.high;
  }
}

export function largest(values: ArrayLike<number>): number {
  let most = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < values.length; i++) if (values[i] > most) most = values[i];
  return most;
}

/** The first position of the largest value. */
export function argMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

export function logSumExp(logs: ArrayLike<number>): number {
  const most = largest(logs);
  if (!Number.isFinite(most)) return most;
  const sum = new Sum();
  for (let i = 0; i < logs.length; i++) sum.add(Math.exp(logs[i] - most));
  return most + Math.log(sum.value);
}

/** The distribution proportional to exp(logs). At least one log must be finite. */
export function softmax(logs: Float64Array): Float64Array {
  const most = largest(logs);
  const weights = new Float64Array(logs.length);
  const sum = new Sum();
  for (let i = 0; i < logs.length; i++) {
    weights[i] = Math.exp(logs[i] - most);
    sum.add(weights[i]);
  }
  const whole = sum.value;
  for (let i = 0; i < logs.length; i++) weights[i] /= whole;
  return weights;
}

/** A compensated dot product, for means that go into a certificate. */
export function weightedSum(weights: ArrayLike<number>, values: ArrayLike<number>): number {
  const sum = new Sum();
  for (let i = 0; i < weights.length; i++) sum.add(weights[i] * values[i]);
  return sum.value;
}

/** `items`, or a longer copy if it has no room for `length`. */
export function withRoom<T extends Float64Array | Int32Array | Uint32Array | Uint8Array>(items: T, length: number): T {
  if (length <= items.length) return items;
  const larger = new (items.constructor as new (length: number) => T)(Math.ceil(1.5 * length));
  larger.set(items);
  return larger;
}

/** Any number of sums like `Sum`, in one array. */
export class Sums {
  private parts = new Float64Array(0);

  add(index: number, term: number): void {
    if (2 * index >= this.parts.length - 1) this.parts = withRoom(this.parts, 2 * index + 2);
    const { parts } = this;
    const high = parts[2 * index];
    const next = high + term;
    parts[2 * index + 1] += Math.abs(high) >= Math.abs(term) ? high - next + term : term - next + high;
    parts[2 * index] = next;
  }

  value(index: number): number {
    return 2 * index < this.parts.length - 1 ? this.parts[2 * index] + this.parts[2 * index + 1] : 0;
  }
}

export function total(terms: number[]): number {
  const sum = new Sum();
  for (const term of terms) sum.add(term);
  return sum.value;
}

export function mean(values: number[]): number {
  return total(values) / values.length;
}
