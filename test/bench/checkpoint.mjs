/** The KL of 25 million weights (μ and ρ, F32) in a safetensors file, against NumPy in float64, and one draw of them. */
import {
  atMost,
  inTemporaryFolder,
  pacbound,
  python,
  race,
  requireSame,
  run,
  runWithMemory,
  withinMemory,
} from './measure.mjs';

const PRIOR_STD = 0.05;
const GRID = { largest: 0.1, precision: 100 };

/** A second pass would nearly double the time. */
const ONE_PASS = 1.25;

function oneDrawRow(posterior, drawn) {
  const logRatio = Number(run(python('checkpoint.py', 'draw', posterior, PRIOR_STD, drawn)).stdout);
  const files = ['--posterior', posterior, '--prior-std', PRIOR_STD, '--drawn-weights', drawn];
  const ours = runWithMemory(pacbound('pac-bayes', ...files, '--n', 1e7, '--risk', 0.1, '--format', 'json'));
  requireSame('The log ratio', JSON.parse(ours.stdout).inputs.logRatio, logRatio);
  return withinMemory('one draw of 25e6 weights: memory', ours.megabytes, 200);
}

export function checkpoint() {
  return inTemporaryFolder((path) => {
    const file = path('posterior.safetensors');
    run(python('checkpoint.py', 'write', file));
    const common = pacbound(
      'pac-bayes',
      '--posterior',
      file,
      '--n',
      1e7,
      '--risk',
      0.1,
      '--exact-risk',
      '--format',
      'json',
    );
    const withStd = [...common, '--prior-std', String(PRIOR_STD)];
    const withGrid = [...common, '--prior-grid', `${GRID.largest},${GRID.precision}`];
    const peerAt = (priorStd) => python('checkpoint.py', 'kl', file, priorStd);
    const [ours, grid, peer] = race([withStd, withGrid, peerAt(PRIOR_STD)], 21);
    requireSame('The KL', JSON.parse(ours.stdout).inputs.kl, Number(peer.stdout));
    const { kl, gridIndex } = JSON.parse(grid.stdout).inputs;
    const pickedStd = Math.sqrt(GRID.largest * Math.exp(-gridIndex / GRID.precision));
    requireSame('The KL at the prior picked from the grid', kl, Number(run(peerAt(pickedStd)).stdout));
    return [
      atMost('KL of 25e6 weights / NumPy', ours.seconds, peer.seconds, 1),
      withinMemory('KL of 25e6 weights: memory', runWithMemory(withStd).megabytes, 200),
      atMost('--prior-grid / --prior-std', grid.seconds, ours.seconds, ONE_PASS),
      oneDrawRow(file, path('drawn.safetensors')),
    ];
  });
}
