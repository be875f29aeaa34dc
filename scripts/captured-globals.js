/**
 * The first line of each script that runs in a page. A game's own `class Map`, a polyfill or a test's stub would
 * otherwise take the browser's place in our code too. A name that a realm lacks is undefined.
 */
export const CAPTURED_GLOBALS = `const { ${[
  'AbortController',
  'CustomEvent',
  'Error',
  'Event',
  'FinalizationRegistry',
  'IntersectionObserver',
  'Map',
  'MutationObserver',
  'PerformanceObserver',
  'Promise',
  'Set',
  'Symbol',
  'WeakMap',
  'WeakRef',
  'WeakSet',
  'performance',
].join(', ')} } = globalThis;`;
