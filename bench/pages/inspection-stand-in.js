// Evaluated beside panel-stand-in.js. It joins the newest armed tab as a second panel, one that inspects.
window.joinNewestTab = async (portName, thresholds) => {
  const [tabId, lease] = [...window.leases].at(-1);
  const port = chrome.runtime.connect({ name: portName });
  const arrivalOf = (isAwaited) =>
    new Promise((resolve) => port.onMessage.addListener((message) => isAwaited(message) && resolve()));

  port.postMessage({ type: 'arm', tabId, recordCount: lease.lines.length, thresholds });
  await arrivalOf(({ type }) => type === 'armed');

  /** Resolves to how many records there were before it. */
  window.inspect = async () => {
    const recordCount = lease.lines.length;
    port.postMessage({ type: 'askInspector', request: { type: 'inspect' } });
    await arrivalOf(({ lines }) => lines?.some((line) => line.includes('"type":"inspection"')));
    return recordCount;
  };
  window.leave = () => {
    port.disconnect();
    return lease.lines;
  };
};
