export const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** Thousands are grouped beyond doubt: with a space, twice over, or before the other decimal mark. */
const GROUPED = [
  { form: /^[-+]?[1-9]\d{0,2}(,\d{3}){1,9}(,\d{3}|\.\d*)$/, mark: /,/g },
  { form: /^[-+]?[1-9]\d{0,2}(\.\d{3}){1,9}(\.\d{3}|,\d*)$/, mark: /\./g },
  { form: /^[-+]?[1-9]\d{0,2}([\u00a0\u2009\u202f]\d{3}){1,9}([.,]\d*)?$/, mark: /\s/g },
];
const DASHES = /[\u2010-\u2013\u2212]/g;
/** Only after a point, since 1d2 may be a name. */
const FORTRAN_EXPONENT = /(\.\d*)d/i;

/** The number in a cell, or NaN. A comma that is left in a cell is no separator, so it may be a decimal mark. */
export function cellNumber(cell: string): number {
  if (DECIMAL.test(cell)) return Number(cell);
  const signed = cell.replace(DASHES, "-");
  const grouping = GROUPED.find(({ form }) => form.test(signed));
  const ungrouped = grouping ? signed.replace(grouping.mark, "") : signed;
  const plain = ungrouped.replace(",", ".").replace(FORTRAN_EXPONENT, "$1e");
  return DECIMAL.test(plain) ? Number(plain) : Number.NaN;
}

export function isNumber(cell: string | undefined): boolean {
  return cell !== undefined && !Number.isNaN(cellNumber(cell));
}
