/** The exponential moments that the PAC-Bayes-kl bounds pay for, to a relative error below 1e-14. */

/** ln ξ(n), where ξ(n) = 1 + Σₖ n!/((n − k)!·nᵏ) is the mean of exp(n·kl(q‖p)). */
export function logXi(n: number): number {
  if (n >= 1000) {
    const x = 1 / n;
    const halves = Math.sqrt((Math.PI * n) / 2) * (1 + x * (1 / 12 + x * (1 / 288 - (x * 139) / 51840)));
    return Math.log(halves + 2 / 3 + x * (-4 / 135 + x * (8 / 2835 + (x * 16) / 8505)));
  }
  let sum = 1;
  for (let k = 0, term = 1; term > 1e-18; k++, term *= (n - k) / n) sum += term;
  return Math.log(sum);
}

/** ln(√π·Γ(n + 1)/Γ(n + ½)), the price of holding for all n at once. A difference of ln Γ would lose digits. */
export function logAnytimeFactor(n: number): number {
  if (n >= 300) return 0.5 * Math.log(Math.PI * n) + 1 / (8 * n) - 1 / (192 * n ** 3) + 1 / (640 * n ** 5);
  let product = 1;
  for (let k = 1; k <= n; k++) product *= k / (k - 0.5);
  return Math.log(product);
}
