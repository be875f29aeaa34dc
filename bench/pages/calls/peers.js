// Each is set up as its README says, before the page asks for a context.

function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  });
}

export const PEERS = {
  none: () => ({ isActive: () => true }),

  // The benchmark injects it. The page links only once it is through, so that every program is adopted.
  'warm-up': () => ({ attach: () => window.hitchscopeWarmup?.ready, isActive: () => true }),

  async 'webgl-memory'() {
    await loadScript('/node_modules/webgl-memory/webgl-memory.js');
    return { isActive: (gl) => gl.getExtension('GMAN_webgl_memory')?.getMemoryInfo().memory.texture > 0 };
  },

  async 'stats-gl'() {
    const { default: Stats } = await import('/node_modules/stats-gl/dist/main.js');
    const stats = new Stats({ trackGPU: true });
    document.body.append(stats.dom);
    return {
      attach: (gl) => stats.init(gl.canvas),
      beginFrame: () => stats.begin(),
      endFrame() {
        stats.end();
        stats.update();
      },
      isActive: (gl) => stats.gl === gl && stats.getData().cpu > 0,
    };
  },

  async 'Spector.js'() {
    await loadScript('/node_modules/spectorjs/dist/spector.bundle.js');
    const spector = new window.SPECTOR.Spector();
    // Tracks the context and captures nothing. Its UI is left out, as that would fetch a web font.
    spector.spyCanvases();
    return {
      isActive: (gl) =>
        spector.contexts.some(({ contextSpy }) => contextSpy.context === gl) &&
        Object.hasOwn(gl, 'drawElements'),
    };
  },
};
