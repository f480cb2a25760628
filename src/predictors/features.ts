/** Rows as a predictor sees them: centred, scaled and with a bias, and still sparse. */
import { Sum } from '../numeric/sums.js';
import type { Rows } from './examples.js';

/** A feature x becomes (x − mean)/scale. */
export interface Scaling {
  mean: Float64Array;
  scale: Float64Array;
}

/** The features of a row are its entries less `offset`. */
export interface Features extends Rows {
  offset?: Float64Array;
}

export const LEAST_SCALE = 1e-100;

/** A feature that is constant on these rows, up to rounding, keeps its scale. */
export function learnScaling({ width, starts, columns, values }: Rows): Scaling {
  const count = starts.length - 1;
  const mean = new Float64Array(width);
  const zeros = new Float64Array(width).fill(count);
  const squares = new Float64Array(width);
  for (let at = 0; at < values.length; at++) mean[columns[at]] += values[at];
  for (let column = 0; column < width; column++) mean[column] /= count;
  for (let at = 0; at < values.length; at++) {
    squares[columns[at]] += (values[at] - mean[columns[at]]) ** 2;
    zeros[columns[at]]--;
  }
  const scale = mean.map((centre, column) => {
    const deviation = Math.sqrt((squares[column] + zeros[column] * centre * centre) / count);
    return deviation > Math.max(LEAST_SCALE, count * Number.EPSILON * Math.abs(centre)) ? deviation : 1;
  });
  return { mean, scale };
}

/**
 * A mean within one scale of 0 goes into the offset, where it cancels little. A larger one is subtracted in every row,
 * which at most doubles the entries: such a feature is non-zero in more than half of the rows.
 */
export function featuresOf(rows: Rows, bias: boolean, scaling?: Scaling): Features {
  if (!bias && !scaling) return rows;
  const count = rows.starts.length - 1;
  const width = rows.width + Number(bias);
  const offset = new Float64Array(width);
  const filled: number[] = [];
  const { mean = new Float64Array(rows.width), scale = new Float64Array(rows.width).fill(1) } = scaling ?? {};
  for (let column = 0; column < rows.width; column++) {
    if (Math.abs(mean[column]) > scale[column]) filled.push(column);
    else offset[column] = mean[column] / scale[column];
  }
  const starts = new Uint32Array(count + 1);
  const columns = new Uint32Array(rows.values.length + count * (filled.length + Number(bias)));
  const values = new Float64Array(columns.length);
  let size = 0;
  const put = (column: number, value: number) => {
    columns[size] = column;
    values[size++] = value;
  };
  for (let row = 0, at = 0; row < count; row++) {
    const end = rows.starts[row + 1];
    for (let next = 0; next <= filled.length; next++) {
      const column = next < filled.length ? filled[next] : rows.width;
      for (; at < end && rows.columns[at] < column; at++)
        put(rows.columns[at], rows.values[at] / scale[rows.columns[at]]);
      const value = at < end && rows.columns[at] === column ? rows.values[at++] : 0;
      if (column < rows.width) put(column, (value - mean[column]) / scale[column]);
    }
    if (bias) put(rows.width, 1);
    starts[row + 1] = size;
  }
  return {
    width,
    starts,
    columns: columns.subarray(0, size),
    values: values.subarray(0, size),
    offset: scaling && offset,
  };
}

/** The length of each row's features; 0 where it is too small to divide by. */
export function rowLengths({ starts, columns, values, offset }: Features): Float64Array {
  // ‖offset‖² as a sum of two doubles, since each row takes its own columns out of it again.
  const total = new Sum();
  for (const shift of offset ?? []) total.add(shift * shift);
  const high = total.value;
  total.add(-high);
  return new Float64Array(starts.length - 1).map((_, row) => {
    let most = Math.sqrt(high);
    for (let at = starts[row]; at < starts[row + 1]; at++) most = Math.max(most, Math.abs(values[at]));
    if (most < 1e-280) return 0;
    // A power of two scales exactly, and keeps the squares in range.
    const unit = 2 ** -Math.ceil(Math.log2(most));
    const sum = new Sum();
    sum.add(high * unit * unit);
    sum.add(total.value * unit * unit);
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const shift = offset ? offset[columns[at]] * unit : 0;
      sum.add(-shift * shift);
      sum.add((values[at] * unit - shift) ** 2);
    }
    return sum.value > 1e-20 ? Math.sqrt(sum.value) / unit : 0;
  });
}
