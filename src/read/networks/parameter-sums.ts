/** Streams the parameters of a network, posterior and prior side by side, into the sums that bounds need. */
import { GaussianKl, type Gaussians } from '../../distributions/gaussian.js';
import { DrawSums } from '../../distributions/gaussian-draw.js';
import { DrawnStream } from './drawn-stream.js';
import type { DrawnTensor } from './drawn-tensors.js';
import { BLOCK, commonSize, type GaussianSource, GaussianStream, newBuffers } from './gaussian-stream.js';
import { tensorsOf } from './parameters.js';

export interface ParameterSums {
  kl: GaussianKl;
  /** Present where the parameter's drawn weights were given. */
  draw?: DrawSums;
  /** Where the prior has neither a spread nor a deviation: the variance that the sums were taken at. */
  trialVariance?: number;
  /** For each side, whether every stated spread was above 0. */
  spreadsPositive: { posterior: boolean; prior: boolean };
}

/** A deviation near the best one for a prior, so that little cancels when the sums are moved to that. */
function trialDeviation(posterior: Gaussians, prior: Gaussians, count: number): number {
  let moment = 0;
  for (let i = 0; i < count; i++) moment += (posterior.mean[i] - prior.mean[i]) ** 2 + posterior.deviation[i] ** 2;
  return moment > 1e-100 && moment < 1e100 ? Math.sqrt(moment / count) : 1;
}

/** It keeps its buffers from one parameter to the next. */
export class ParameterSummer {
  private readonly buffers = { posterior: newBuffers(), prior: newBuffers() };
  private readonly drawnBlock = { values: new Float64Array(BLOCK), rounding: new Float64Array(BLOCK) };

  async sum(posteriorSource: GaussianSource, priorSource: GaussianSource, drawn?: DrawnTensor): Promise<ParameterSums> {
    const tensors = [...tensorsOf(posteriorSource), ...tensorsOf(priorSource)];
    const size = commonSize(tensors);
    const length = Math.min(BLOCK, size);
    const posterior = new GaussianStream(posteriorSource, this.buffers.posterior, length);
    const prior = new GaussianStream(priorSource, this.buffers.prior, length);
    const draw = drawn && { stream: new DrawnStream(drawn, tensors, this.drawnBlock), sums: new DrawSums() };
    const kl = new GaussianKl();
    let trialVariance = priorSource.spread || priorSource.deviation !== undefined ? undefined : 1;
    for (let done = 0; done < size; done += BLOCK) {
      const count = Math.min(BLOCK, size - done);
      await posterior.advance(count, true);
      await prior.advance(count, false);
      if (done === 0 && trialVariance !== undefined) {
        const deviation = trialDeviation(posterior.gaussians, prior.gaussians, count);
        prior.gaussians.deviation.fill(deviation, 0, length);
        trialVariance = deviation ** 2;
      }
      kl.add(posterior.gaussians, prior.gaussians, count);
      // A NaN or an infinity in the posterior shows in the sum, which spares a pass over every sound block.
      if (!Number.isFinite(kl.value())) posterior.check();
      if (draw) draw.sums.add(await draw.stream.advance(count), posterior.gaussians, prior.gaussians, count);
    }
    const spreadsPositive = {
      posterior: posterior.spreads?.allPositive === true,
      prior: prior.spreads?.allPositive === true,
    };
    return { kl, draw: draw?.sums, trialVariance, spreadsPositive };
  }
}
