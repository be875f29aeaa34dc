/** Three discs of radius 0.2 and a faint bar of 0.4 × 0.1: 0.12π + 0.04 of the area has alpha above zero. */
window.paintSheet = (side, hue = 0) => {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.scale(side, side);
  for (const [index, [x, y]] of [
    [0.25, 0.25],
    [0.75, 0.25],
    [0.25, 0.75],
  ].entries()) {
    context.fillStyle = `hsl(${hue + index * 120} 80% 50%)`;
    context.beginPath();
    context.arc(x, y, 0.2, 0, 2 * Math.PI);
    context.fill();
  }
  context.fillStyle = 'rgb(255 255 255 / 2%)';
  context.fillRect(0.55, 0.7, 0.4, 0.1);
  return canvas;
};

/** Straight RGBA, top row first, through the browser's own decoder. */
window.decodePng = async (png) => {
  const data = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([data]), { premultiplyAlpha: 'none' });
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const pixels = new Uint8Array(bitmap.width * bitmap.height * 4);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.getExtension('WEBGL_lose_context').loseContext();
  return [...pixels];
};

/** Draws once with each texture in `shown`, in every frame from `play` on. */
window.makeStage = (api = 'webgl2') => {
  const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
  const { gl, draw } = makeScene(api, document.body.appendChild(canvas));
  const program = gl.createProgram();
  for (const [type, source] of [
    [
      gl.VERTEX_SHADER,
      'attribute vec2 at; varying vec2 uv; void main() { uv = at; gl_Position = vec4(at, 0., 1.); }',
    ],
    [
      gl.FRAGMENT_SHADER,
      'precision mediump float; varying vec2 uv; uniform sampler2D map; void main() { gl_FragColor = texture2D(map, uv); }',
    ],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const shown = [];
  /** Only so that the garbage collector leaves them. */
  const kept = [];

  /** Makes a texture and leaves it bound. */
  function add(name, target = gl.TEXTURE_2D) {
    const texture = gl.createTexture();
    if (name) texture.__SPECTOR_Metadata = { name };
    kept.push(texture);
    gl.bindTexture(target, texture);
    return texture;
  }

  function upload(name, source) {
    const texture = add(name);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    return texture;
  }

  function play(frameCount = Infinity, onFrame = () => {}) {
    return playFrames(frameCount, (frame) => {
      onFrame(frame);
      for (const texture of shown) {
        gl.bindTexture(gl.TEXTURE_2D, texture);
        draw();
      }
    });
  }

  return (window.stage = { gl, draw, add, upload, play, shown, kept });
};
