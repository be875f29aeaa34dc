import { expect, test } from 'vitest';
import { stateChanges } from '../src/analysis/explain.ts';
import { mainContext } from '../src/analysis/main-context.ts';
import { faultsOf } from './support/faults.ts';
import { useRecorder } from './support/record.ts';

const { record, url } = useRecorder('test/pages', [
  '--js-flags=--expose-gc',
  '--enable-webgl-draft-extensions',
]);
const run = <Result>(inPage: () => Result) => record('raw/blank.html', (page) => page.evaluate(inPage));

test('a batch between a restore and the page’s next call raises no error', async () => {
  const { result } = await record('raw/blank.html', (page) =>
    page.evaluate(`(async () => {
      const { gl, canvas, draw } = makeScene();
      const loser = gl.getExtension('WEBGL_lose_context');
      const event = (name) => new Promise((done) => canvas.addEventListener(name, (each) => done(each.preventDefault())));
      draw();
      await sleep(1200);
      draw();
      loser.loseContext();
      await event('webglcontextlost');
      await sleep(0);
      gl.getError();
      loser.restoreContext();
      await event('webglcontextrestored');
      await sleep(700);
      return gl.getError();
    })()`),
  );
  expect(result).toBe(0);
});

test('every kind of frame is recorded from its first script', async () => {
  const { report } = await record('raw/frames.html', (page) =>
    page.evaluate('framesDone.then(() => new Promise((done) => setTimeout(done, 300)))'),
  );
  expect(report.contexts.map(({ draws }) => draws).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(new Set(report.contexts.map(({ realm }) => realm))).toEqual(new Set(['frame']));
});

test('counts survive navigation, and time keeps counting', async () => {
  const { capture, report } = await record('raw/draws.html?count=2', async (page) => {
    await page.goto(url('raw/draws.html?count=3').replace('127.0.0.1', 'localhost'));
    await Promise.all([
      page.waitForNavigation(),
      page.evaluate(() => (makeScene().draw(4), location.reload())),
    ]);
  });
  expect(report.contexts.map(({ draws }) => draws)).toEqual([2, 3, 4, 3]);
  const linkTimesMs = report.programs.map(({ linkedAtMs }) => linkedAtMs!);
  expect(linkTimesMs).toEqual(linkTimesMs.toSorted((a, b) => a - b));
  expect(mainContext(capture)).toBe(capture.contexts.at(-1));
});

test('extension draws count, with calls and sub-draws apart, on an OffscreenCanvas too', async () => {
  const { report } = await run(() => {
    const { gl } = makeScene('webgl', new OffscreenCanvas(8, 8));
    gl.getExtension('ANGLE_instanced_arrays').drawArraysInstancedANGLE(gl.TRIANGLES, 0, 3, 7);
    gl.getExtension('WEBGL_multi_draw').multiDrawArraysWEBGL(
      gl.TRIANGLES,
      new Int32Array(101),
      1,
      new Int32Array(101).fill(3),
      1,
      100,
    );
  });
  expect(report.contexts).toMatchObject([
    { api: 'webgl', realm: 'page', draws: 2, subDraws: 101, primitives: 107, links: 1 },
  ]);
});

test('every draw of WebGL 2 and its extensions counts its own primitives', async () => {
  const { capture, result } = await run(async () => {
    const { gl } = makeScene();
    const [multi, based, multiBased] = [
      'multi_draw',
      'draw_instanced_base_vertex_base_instance',
      'multi_draw_instanced_base_vertex_base_instance',
    ].map((name) => gl.getExtension(`WEBGL_${name}`));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, 8, gl.STATIC_DRAW);
    const { POINTS, UNSIGNED_BYTE } = gl;
    // Two sub-draws, of 2 and 3 points, with 5 and 7 instances. Each list has an offset of its own.
    const [zeros, counts, instances] = [
      [[0, 0], 0],
      [[9, 2, 3], 1],
      [[9, 9, 5, 7], 2],
    ];
    const draws = [
      () => gl.drawRangeElements(POINTS, 0, 1, 3, UNSIGNED_BYTE, 0),
      () => gl.drawArraysInstanced(POINTS, 1, 2, 5),
      () => gl.drawElementsInstanced(POINTS, 2, UNSIGNED_BYTE, 1, 5),
      () => based.drawArraysInstancedBaseInstanceWEBGL(POINTS, 1, 2, 5, 0),
      () => based.drawElementsInstancedBaseVertexBaseInstanceWEBGL(POINTS, 2, UNSIGNED_BYTE, 1, 5, 0, 0),
      () => multi.multiDrawArraysWEBGL(POINTS, ...zeros, ...counts, 2),
      () => multi.multiDrawElementsWEBGL(POINTS, ...counts, UNSIGNED_BYTE, ...zeros, 2),
      () => multi.multiDrawArraysInstancedWEBGL(POINTS, ...zeros, ...counts, ...instances, 2),
      () =>
        multi.multiDrawElementsInstancedWEBGL(POINTS, ...counts, UNSIGNED_BYTE, ...zeros, ...instances, 2),
      () =>
        multiBased.multiDrawArraysInstancedBaseInstanceWEBGL(
          POINTS,
          ...zeros,
          ...counts,
          ...instances,
          ...zeros,
          2,
        ),
      () =>
        multiBased.multiDrawElementsInstancedBaseVertexBaseInstanceWEBGL(
          POINTS,
          ...counts,
          UNSIGNED_BYTE,
          ...zeros,
          ...instances,
          ...zeros,
          ...zeros,
          2,
        ),
    ];
    await playFrames(draws.length, (frame) => draws[frame]!());
    return gl.getError();
  });
  const work = capture.documents[0]!.frames.flatMap((frame) => frame.work).filter(({ draws }) => draws > 0);
  expect(result).toBe(0);
  expect(work.map(({ draws, subDraws, primitives }) => `${draws} ${subDraws} ${primitives}`)).toEqual([
    '1 1 3',
    ...Array(4).fill('1 1 10'),
    ...Array(2).fill('1 2 5'),
    ...Array(4).fill('1 2 31'),
  ]);
});

test('cached methods count, and an upload from a large heap counts only its part', async () => {
  const { report } = await run(() => {
    const { drawArrays, bindTexture } = WebGL2RenderingContext.prototype;
    const { gl } = makeScene();
    drawArrays.call(gl, gl.TRIANGLES, 0, 3);
    for (const texture of [gl.createTexture(), null, null]) bindTexture.call(gl, gl.TEXTURE_2D, texture);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const heap = new ArrayBuffer(256 * 2 ** 20);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(heap), gl.STATIC_DRAW, 1000, 16);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Uint8Array(heap), 1000, 64);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 4, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(heap), 1000);
  });
  // The scene's own triangle is 24 bytes.
  expect(report.contexts).toMatchObject([
    { draws: 1, textureBinds: 4, uploadBytes: 24 + 3 * 64, bytesAdded: 24 + 2 * 64 },
  ]);
});

test('texture sizes count mips, faces, layers and blocks', async () => {
  const { report } = await run(() => {
    const { gl } = makeScene();
    const bind = (target: number) => (gl.bindTexture(target, gl.createTexture()), target);
    gl.texImage2D(bind(gl.TEXTURE_2D), 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(4, 2));
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texStorage2D(bind(gl.TEXTURE_CUBE_MAP), 2, gl.RGBA16F, 4, 4);
    gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
    gl.texStorage3D(bind(gl.TEXTURE_2D_ARRAY), 2, gl.R8, 4, 4, 3);
    gl.texStorage3D(bind(gl.TEXTURE_3D), 2, gl.R8, 4, 4, 4);
    const format = gl.getExtension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGB_S3TC_DXT1_EXT;
    gl.compressedTexImage2D(bind(gl.TEXTURE_2D), 0, format, 8, 8, 0, new Uint8Array(32));
  });
  expect(report.textures.map(({ bytes }) => bytes)).toEqual([
    (8 + 2 + 1) * 4,
    6 * (16 + 4) * 8,
    3 * (16 + 4),
    64 + 8,
    32,
  ]);
});

test('a pipeline is new only when state that is switched on changes', async () => {
  const { capture } = await run(() => {
    const { gl, draw } = makeScene();
    gl.drawArrays(gl.LINES, 0, 0);
    draw(2);
    gl.blendFunc(gl.ONE, gl.ONE);
    draw();
    gl.enable(gl.BLEND);
    draw();
    gl.disable(gl.BLEND);
    draw();
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(
      gl.FRAMEBUFFER,
      gl.COLOR_ATTACHMENT0,
      gl.TEXTURE_2D,
      gl.getParameter(gl.TEXTURE_BINDING_2D),
      0,
    );
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8, 4, 4);
    draw();
    gl.vertexAttribPointer(0, 2, gl.SHORT, true, 0, 0);
    draw();
  });
  expect(capture.programs[0]!.pipelines.map(stateChanges)).toEqual([
    [],
    ['blend mode'],
    ['render target format'],
    ['vertex layout'],
  ]);
});

test('the latest frames keep their single calls', async () => {
  const { capture } = await run(async () => {
    const { gl, draw, program } = makeScene();
    await playFrames(5, () => {
      gl.useProgram(program);
      gl.activeTexture(gl.TEXTURE2);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      draw();
    });
  });
  const [document] = capture.documents;
  expect(document!.callLogs.get(document!.frames.at(-1)!.number)!.read()).toMatchObject([
    { op: 'useProgram', program: { index: 0 } },
    { op: 'bindTexture', unit: 2, texture: {} },
    { op: 'draw', vertices: 3, instances: 1, pipeline: { program: { index: 0 } } },
  ]);
});

test.each(['webgl', 'webgl2'])('%s frames have GPU time', async (api) => {
  const { capture } = await record('raw/blank.html', (page) =>
    page.evaluate(async (name) => {
      const { draw } = makeScene(name);
      await playFrames(20, () => draw());
      await sleep(600);
    }, api),
  );
  expect(
    capture.documents[0]!.frames.filter(({ work }) => work[0]!.gpuMs! > 0).length,
  ).toBeGreaterThanOrEqual(20);
  expect(capture.programs[0]!.pipelines[0]!.gpuMs).toBeGreaterThan(0);
});

test('a probe context is listed, and the real one is chosen', async () => {
  const { capture } = await run(async () => {
    // It draws more than the real one will, as a benchmark of the device does.
    const probe = makeScene('webgl', document.createElement('canvas'));
    probe.draw(50);
    probe.gl.getExtension('WEBGL_lose_context').loseContext();
    await sleep(2100);
    const { draw } = makeScene();
    await playFrames(3, () => draw());
    document.createElement('canvas').getContext('webgl');
  });
  expect(capture.contexts.map(({ isLost }) => isLost)).toEqual([true, false, false]);
  expect(mainContext(capture)).toBe(capture.contexts[1]);
});

test('a context that is lost and restored goes on being recorded, with no error of ours', async () => {
  const { capture, report, result } = await run(async () => {
    const { gl, canvas, draw } = makeScene();
    const loss = gl.getExtension('WEBGL_lose_context');
    await playFrames(3, () => draw());
    canvas.addEventListener(
      'webglcontextlost',
      (event: Event) => (event.preventDefault(), setTimeout(() => loss.restoreContext())),
    );
    loss.loseContext();
    draw();
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 64, 64);
    gl.bufferData(gl.ARRAY_BUFFER, 4096, gl.STATIC_DRAW);
    await new Promise((resolve) => canvas.addEventListener('webglcontextrestored', resolve));
    const restored = makeScene('webgl2', canvas);
    await playFrames(20, () => restored.draw());
    return gl.getError();
  });
  expect(result).toBe(0);
  expect(report.contexts).toMatchObject([{ draws: 24, links: 2, isLost: false }]);
  // Only the new scene's triangle.
  expect(capture.contexts[0]!.memory.at(-1)).toMatchObject({ textureBytes: 0, bufferBytes: 24 });
  expect(faultsOf(capture)).toEqual([]);
});

test('200 contexts and textures that the page drops are collected', async () => {
  const { capture, result } = await run(async () => {
    const use = (index: number) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
      const gl = canvas.getContext(index % 2 ? 'webgl' : 'webgl2', {
        antialias: false,
      }) as WebGLRenderingContext;
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(4, 4));
      // The browser takes the older ones away, and these last two stay alive until they are collected.
      if (index >= 198) makeScene(index % 2 ? 'webgl' : 'webgl2', canvas).draw();
      return [new WeakRef(gl), new WeakRef(texture)];
    };
    const references = Array.from({ length: 200 }, (_, index) => use(index)).flat();
    for (let attempt = 0; attempt < 40 && references.some((reference) => reference.deref()); attempt++) {
      await sleep(200);
      await (window as any).gc({ execution: 'async' });
    }
    return references.filter((reference) => reference.deref()).length;
  });
  expect([capture.contexts.length, capture.textures.length, result]).toEqual([200, 200, 0]);
});

test('costs paid in every frame are findings, and their clean twins are not', async () => {
  const { report } = await run(async () => {
    const [faulty, clean] = [makeScene(), makeScene()];
    const picture = new OffscreenCanvas(256, 256);
    picture.getContext('2d')!.fillRect(0, 0, 9, 9);
    faulty.gl.bindTexture(faulty.gl.TEXTURE_2D, faulty.gl.createTexture());
    clean.gl.bindBuffer(clean.gl.PIXEL_PACK_BUFFER, clean.gl.createBuffer());
    clean.gl.bufferData(clean.gl.PIXEL_PACK_BUFFER, 4, clean.gl.STREAM_READ);
    await playFrames(65, () => {
      const { gl } = faulty;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      faulty.draw();
      gl.getError();
      clean.draw();
      clean.gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    });
  });
  const steady = report.findings.filter(({ id }) => id.startsWith('steady'));
  expect(steady.map(({ id, contextIndex }) => `${id} ${contextIndex}`).sort()).toEqual([
    'steady-sync 0',
    'steady-upload 0',
  ]);
});

test('a late program is flagged, however fast it was', async () => {
  const { report } = await run(async () => {
    const { draw, link, gl } = makeScene();
    const linkedEarly = link('linkedEarly');
    link('onTime');
    await playFrames(40, () => draw());
    gl.useProgram(linkedEarly);
    draw();
    link('linkedLate');
  });
  expect(report.programs.filter(({ late }) => late).map(({ name }) => name)).toEqual([
    'linkedEarly',
    'linkedLate',
  ]);
});
