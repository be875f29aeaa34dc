// Counts WebGL calls into `window.tally`, as a second opinion that shares no code with the recorder.
// A classic script: inject it before the page's own. A multi-draw is one call, so it counts once.
(() => {
  const tally = { draws: 0, links: 0, textureBinds: 0 };
  window.tally = tally;

  // Leaves out drawBuffers, which draws nothing.
  const DRAW_METHOD = /^(draw|multiDraw)(Arrays|Elements|RangeElements)/;
  const countedPrototypes = new WeakSet();

  function counterFor(methodName) {
    if (DRAW_METHOD.test(methodName)) return 'draws';
    if (methodName === 'linkProgram') return 'links';
    if (methodName === 'bindTexture') return 'textureBinds';
    return undefined;
  }

  function countCallsOn(prototype) {
    if (countedPrototypes.has(prototype)) return;
    countedPrototypes.add(prototype);
    for (const methodName of Object.getOwnPropertyNames(prototype)) {
      const counter = counterFor(methodName);
      if (!counter) continue;
      const original = prototype[methodName];
      prototype[methodName] = function (...args) {
        tally[counter]++;
        return original.apply(this, args);
      };
    }
  }

  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    countCallsOn(prototype);
    // Extension classes have no global names, so their prototypes are reached through an instance.
    const { getExtension } = prototype;
    prototype.getExtension = function (...args) {
      const extension = getExtension.apply(this, args);
      if (extension) countCallsOn(Object.getPrototypeOf(extension));
      return extension;
    };
  }
})();
