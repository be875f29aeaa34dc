// Runs before a suite page. The suite reports to `parent.webglTestHarness`, and a top page is its own parent.
{
  // Some pages test random values, and print them.
  let seed = 1;
  Math.random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}
if (window === top) {
  const assertions = [];
  const { promise: finished, resolve } = Promise.withResolvers();
  const note = (verdict, message) =>
    assertions.push(`${verdict} ${message}`.replaceAll(location.host, 'host'));
  addEventListener('error', ({ message }) => note('UNCAUGHT', message));
  window.webglTestHarness = {
    assertions,
    finished,
    reportResults: (_path, isPass, message, isSkipped) =>
      note(isSkipped ? 'SKIP' : isPass ? 'PASS' : 'FAIL', message),
    notifyFinished: (path) => path === location.pathname && resolve(),
  };
}
