export function spin(durationMs) {
  const endMs = performance.now() + durationMs;
  while (performance.now() < endMs);
}
