// Each cause in turn, after a mark that names it. It needs ../raw/scene.js and ../shaders/stage.js.

/** Work is repeated until this has passed, so that it is a hitch on any machine. */
const STALL_MS = 300;

function keepUp(work) {
  for (const endMs = performance.now() + STALL_MS; performance.now() < endMs;) work();
}

function makeTarget(gl) {
  const [framebuffer, texture] = [gl.createFramebuffer(), gl.createTexture()];
  return {
    resize(sidePx) {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, sidePx, sidePx, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      gl.checkFramebufferStatus(gl.FRAMEBUFFER);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    },
  };
}

/** Runs `handler` between two frames, as picking does. */
function point({ canvas }, handler) {
  canvas.addEventListener('pointerdown', handler, { once: true });
  setTimeout(() => canvas.dispatchEvent(new PointerEvent('pointerdown')));
}

window.plantHitches = async (photoUrl) => {
  const { gl, link, show, play, named, slowBody } = makeStage();
  const photo = Object.assign(new Image(), { src: photoUrl });
  await photo.decode();
  const target = makeTarget(gl);
  target.resize(16);
  const pixel = new Uint8Array(4);
  const cheapLink = (name) => link(named(name, name.toUpperCase()));
  const waitIn = (query) => (name) => query(link(named(name), slowBody(name.length)));

  const plants = {
    infoLog: waitIn((program) => gl.getProgramInfoLog(program)),
    linkStatus: waitIn((program) => gl.getProgramParameter(program, gl.LINK_STATUS)),
    uniformLocation: waitIn((program) => gl.getUniformLocation(program, 'tone')),
    drawOnly: waitIn(show),
    script() {
      cheapLink('besideScript');
      block(STALL_MS);
    },
    photo() {
      cheapLink('besidePhoto');
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      keepUp(() => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, photo));
    },
    pick: () => point(gl, () => keepUp(() => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel))),
    quality() {
      Object.assign(gl.canvas, { width: 360, height: 180 });
      let steps = 0;
      keepUp(() => target.resize(1024 + (steps++ % 2)));
    },
  };

  await play(65);
  for (const [name, plant] of Object.entries(plants)) {
    await play(1, () => (performance.mark(name), plant(name)));
    await play(8);
  }
};

/** Steady costs in one context, and in a second the same needs met in the right way. Gives the picks answered. */
window.plantSteadyCosts = async () => {
  const [faulty, twin] = [makeScene(), makeScene()];
  const [label, film] = [0, 1].map(() =>
    Object.assign(document.createElement('canvas'), { width: 256, height: 256 }),
  );
  const paint = (canvas) => canvas.getContext('2d').fillRect(0, 0, 9, 9);
  paint(label);
  paint(film);
  const video = Object.assign(document.createElement('video'), {
    muted: true,
    srcObject: film.captureStream(),
  });
  const filming = setInterval(() => paint(film), 30);
  await video.play();

  const uploader = ({ gl }, name, source) => {
    const texture = Object.assign(gl.createTexture(), { __SPECTOR_Metadata: { name } });
    return () => {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    };
  };
  const uploads = [
    uploader(faulty, 'label', label),
    uploader(faulty, 'film', video),
    uploader(twin, 'film', video),
  ];

  const { gl } = twin;
  let fence;
  let picksAnswered = 0;
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, gl.createBuffer());
  gl.bufferData(gl.PIXEL_PACK_BUFFER, 4, gl.STREAM_READ);
  function pick() {
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }
  function collect() {
    if (!fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED) return;
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, new Uint8Array(4));
    fence = undefined;
    picksAnswered++;
  }

  await playFrames(70, (frame) => {
    collect();
    for (const upload of uploads) upload();
    for (const scene of [faulty, twin]) scene.draw();
    faulty.gl.getError();
    faulty.gl.checkFramebufferStatus(faulty.gl.FRAMEBUFFER);
    if (frame % 10 === 5 && !fence) point(gl, pick);
  });
  clearInterval(filming);
  return picksAnswered;
};
