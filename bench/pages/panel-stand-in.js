// Evaluated in a document of the extension. It holds tabs armed as the panel does, and keeps their records.
const RENEW_MS = 10_000;

window.leases = new Map();

window.armNewestTab = async (portName, thresholds) => {
  const tabId = Math.max(...(await chrome.tabs.query({})).map(({ id }) => id));
  const port = chrome.runtime.connect({ name: portName });
  const renewal = setInterval(() => port.postMessage({ type: 'renew' }), RENEW_MS);
  const lease = {
    lines: [],
    faults: [],
    end() {
      clearInterval(renewal);
      port.disconnect();
      window.leases.delete(tabId);
    },
  };
  window.leases.set(tabId, lease);
  await new Promise((resolve, reject) => {
    port.onDisconnect.addListener(() => reject(new Error('The background closed the port.')));
    port.onMessage.addListener((message) => {
      if (message.type === 'armed') resolve();
      else if (message.type === 'records') lease.lines.push(...message.lines);
      else if (message.type === 'fault') lease.faults.push(message.message);
    });
    port.postMessage({ type: 'arm', tabId, recordCount: 0, thresholds });
  });
  return tabId;
};
