/** The flag for a key of the library: `--disorder-seed` for `disorderSeed`. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
