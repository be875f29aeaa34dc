// ?kinds= names the workers to start. Each draws on a canvas of its own, whose width tells it from the others.
const parameters = new URLSearchParams(location.search);
const STARTERS = {
  classic: () => new Worker('lib/classic.js'),
  module: () => new Worker('lib/module.js', { type: 'module' }),
  nested: () => new Worker('lib/parent.js'),
  blob() {
    const script = `importScripts('${new URL('lib/scene.js', location.href)}'); onmessage = serveScene;`;
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    const worker = new Worker(url);
    URL.revokeObjectURL(url);
    return worker;
  },
};

window.workers = (parameters.get('kinds') ?? 'classic').split(',').map((kind, index) => {
  const element = Object.assign(document.createElement('canvas'), {
    id: kind,
    width: 16 + index,
    height: 16,
  });
  document.body.append(element);
  const canvas = element.transferControlToOffscreen();
  const worker = STARTERS[kind]();
  worker.postMessage({ canvas, drawsPerFrame: index + 2 }, [canvas]);
  return worker;
});

/** Sends each worker a request, and resolves to their answers. */
window.ask = (request) =>
  Promise.all(
    window.workers.map(
      (worker) =>
        new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => reject(new Error(message));
          worker.postMessage(request);
        }),
    ),
  );
