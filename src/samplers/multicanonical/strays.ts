/**
 * Tuning leaves some chains far out in a phase with no mass, from where the way back is slow or barred. They start
 * again from copies of the others.
 */
export function recallStrays<State>(
  batches: { states: State[] }[],
  isStray: (state: State) => boolean,
): void {
  const settlers = batches.flatMap(({ states }) => states).filter((state) => !isStray(state));
  if (settlers.length === 0) return;
  let copied = 0;
  for (const batch of batches) {
    batch.states = batch.states.map((state) =>
      isStray(state) ? structuredClone(settlers[copied++ % settlers.length]) : state,
    );
  }
}
