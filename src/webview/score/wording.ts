/** An R² or AUC, which reads 1.000 only when it is 1. */
export function wordDecimal(value: number): string {
  return value > 0.999 && value < 1 ? ">0.999" : (Math.round(value * 1000) / 1000 + 0).toFixed(3);
}
