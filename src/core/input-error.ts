/** The caller asked for something invalid or too large. The message is one line that names the cause. */
export class InputError extends Error {
  override name = "InputError";
}
