/** A number to so many significant digits, in plain notation where that is short. */
export function significant(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return "–";
  if (value === 0) return "0";
  const magnitude = Math.abs(value);
  if (magnitude < 1e-4 || magnitude >= 1e7) return value.toExponential(digits - 1).replace("e+", "e");
  return magnitude >= 10 ** digits ? value.toFixed(0) : value.toPrecision(digits);
}

/** An estimate and its error, both rounded to the error's second digit. */
export function roundedToError(value: number, error: number): [value: string, error: string] {
  if (!(error > 0 && Number.isFinite(error + value))) return [significant(value, 6), significant(error)];
  const decimals = 1 - Math.floor(Math.log10(error));
  if (decimals > 12 || Math.abs(value) > 1e15) return [significant(value, 12), significant(error, 2)];
  return [value.toFixed(Math.max(decimals, 0)), error.toFixed(Math.max(decimals, 0))];
}

/** 10^log10Value in scientific notation, however far it lies outside the range of a double. */
export function powerOfTen(log10Value: number, digits = 3): string {
  if (Math.abs(log10Value) < 300) return significant(10 ** log10Value, digits);
  const exponent = Math.floor(log10Value);
  const [mantissa, carry] = (10 ** (log10Value - exponent)).toExponential(digits - 1).split("e");
  return `${mantissa}e${exponent + Number(carry)}`;
}
