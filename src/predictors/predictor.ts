/** A posterior N(weights, I) and its prior, with all that it takes to apply them to data. */
import type { Examples } from './examples.js';
import type { Scaling } from './features.js';

export const MOST_WEIGHTS = 5_000_000;

export interface PredictorShape {
  /** Features in the data, without the bias. */
  width: number;
  bias: boolean;
  /** Vectors of weights: 1 for a binary predictor, else one for each class. A chain's transitions follow them. */
  outputs: number;
  chain: boolean;
}

export interface Predictor extends PredictorShape {
  weights: Float64Array;
  prior: Float64Array;
  scaling?: Scaling;
  /** The examples, counted from 0, on which the prior and the scaling were learnt. No bound may use them. */
  priorRows: Uint32Array;
}

export function shapeFor({ rows, classes, sequences }: Examples, bias: boolean): PredictorShape {
  const chain = sequences !== undefined;
  return { width: rows.width, bias, outputs: classes.length === 2 && !chain ? 1 : classes.length, chain };
}

export function countWeights({ width, bias, outputs, chain }: PredictorShape): number {
  return outputs * (width + Number(bias) + (chain ? outputs : 0));
}

/** The same predictor on more features. Their weights are 0, and carry noise like any other. */
export function widened(predictor: Predictor, width: number): Predictor {
  if (width === predictor.width) return predictor;
  const { outputs, bias, scaling } = predictor;
  const [before, after] = [predictor.width + Number(bias), width + Number(bias)];
  const spread = (vector: Float64Array) => {
    const wide = new Float64Array(outputs * after);
    for (let output = 0; output < outputs; output++) {
      wide.set(vector.subarray(output * before, output * before + predictor.width), output * after);
      if (bias) wide[output * after + width] = vector[output * before + predictor.width];
    }
    return wide;
  };
  const padded = (vector: Float64Array, filler: number) => new Float64Array(width).map((_, i) => vector[i] ?? filler);
  return {
    ...predictor,
    width,
    weights: spread(predictor.weights),
    prior: spread(predictor.prior),
    scaling: scaling && { mean: padded(scaling.mean, 0), scale: padded(scaling.scale, 1) },
  };
}
