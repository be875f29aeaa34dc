{
  let gl;
  let drawsPerFrame;
  const tally = { draws: 0, links: 0 };

  function link(name) {
    const program = gl.createProgram();
    const sources = [
      [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 8.0; }'],
      [gl.FRAGMENT_SHADER, `#define SHADER_NAME ${name}\nvoid main() { gl_FragColor = vec4(0, 1, 0, 1); }`],
    ];
    for (const [type, source] of sources) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    tally.links++;
  }

  function nextFrame() {
    return new Promise((resolve) => {
      try {
        requestAnimationFrame(resolve);
      } catch {
        // A nested worker may have no frame callbacks.
        setTimeout(resolve, 16);
      }
    });
  }

  async function play({ frames, stallAtFrame }) {
    for (let frame = 0; frame < frames; frame++) {
      await nextFrame();
      gl.clear(gl.COLOR_BUFFER_BIT);
      for (let draw = 0; draw < drawsPerFrame; draw++) gl.drawArrays(gl.POINTS, 0, 1);
      tally.draws += drawsPerFrame;
      if (frame === stallAtFrame) for (const startMs = performance.now(); performance.now() - startMs < 400;);
    }
    return tally;
  }

  /** All that a worker could notice of the way in which it was started. */
  async function describe() {
    const pixel = new Uint8Array(4);
    gl.drawArrays(gl.POINTS, 0, 1);
    tally.draws++;
    gl.readPixels(8, 8, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    const isBlob = location.protocol === 'blob:';
    return {
      path: isBlob ? null : location.pathname,
      sibling: isBlob ? null : await (await fetch('sibling.txt')).text(),
      globals: Object.getOwnPropertyNames(self).sort(),
      drawArrays: String(gl.drawArrays),
      pixel: [...pixel],
      error: gl.getError(),
    };
  }

  function readDevice() {
    return {
      cores: navigator.hardwareConcurrency,
      isAndroid: navigator.userAgent.includes('Android'),
      maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE),
      // A wrapper shows as one more frame in the stack of an exception.
      isWrapped: (() => {
        try {
          gl.drawArrays();
        } catch ({ stack }) {
          return stack.includes('hitchscope');
        }
      })(),
    };
  }

  self.serveScene = async ({ data }) => {
    if (!data.canvas) return postMessage(await { play, describe, readDevice }[data.type](data));
    gl = data.canvas.getContext('webgl2');
    drawsPerFrame = data.drawsPerFrame;
    link('WorkerDots');
  };
}
