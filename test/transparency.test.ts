import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useRecorder } from './support/record.ts';

const { record, withoutRecorder } = useRecorder();

const PROBES: Record<string, () => unknown> = {
  'globals, methods and objects': () => {
    const { gl, program } = makeScene();
    const multiDraw = gl.getExtension('WEBGL_multi_draw');
    const describe = (owner: object) =>
      Object.entries(Object.getOwnPropertyDescriptors(owner)).map(([name, { value, get, set, ...flags }]) => [
        name,
        flags,
        [value, get, set].map(
          (member) =>
            typeof member === 'function' && [
              member.name,
              member.length,
              String(member),
              Reflect.ownKeys(member),
            ],
        ),
      ]);
    return {
      prototypes: [gl, multiDraw, gl.canvas, new OffscreenCanvas(1, 1)].map((object) =>
        describe(Object.getPrototypeOf(object)),
      ),
      others: describe({ request: requestAnimationFrame, text: Function.prototype.toString }),
      globals: Object.getOwnPropertyNames(window).sort(),
      ownKeys: [gl, program, multiDraw, gl.canvas, Error].map((object) =>
        Reflect.ownKeys(object).map(String),
      ),
      stackTraceLimit: Error.stackTraceLimit,
      identity: [gl instanceof WebGL2RenderingContext, multiDraw === gl.getExtension('WEBGL_multi_draw')],
    };
  },

  'pixels after state changes and first draws': async () => {
    const { gl, draw, link, canvas } = makeScene();
    await playFrames(3, (frame) => {
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE);
      link('tint', `vec4(0.1, 0.${frame + 1}, 0.0, 0.3)`);
      draw(2);
    });
    return canvas.toDataURL();
  },

  'errors for bad calls, and a pending GL error': async () => {
    const { gl, draw } = makeScene();
    let conversions = 0;
    const count = { valueOf: () => (conversions++, 3) };
    const calls = [
      () => gl.drawArrays(4, 0),
      () => gl.drawArrays(4, 0, count),
      () => gl.drawArrays(4, 0, Symbol('count')),
      () => gl.bindTexture(gl.TEXTURE_2D, {}),
      () => gl.texImage2D(gl.TEXTURE_2D, 0, 0),
      () => gl.uniform4f(null, 1),
      () => gl.useProgram('program'),
      () => gl.getParameter(),
      () => gl.bufferData(gl.ARRAY_BUFFER, null, gl.STATIC_DRAW),
      () => gl.getExtension('WEBGL_multi_draw').multiDrawArraysWEBGL(4, null, 0, null, 0, 1),
      () => gl.drawArrays.call({}, 4, 0, 3),
      () => gl.drawArrays.call(undefined, 4, 0, 3),
      () => gl.drawArrays.call({ [Symbol.toStringTag]: 'WebGL2RenderingContext' }, 4, 0, 3),
      () => new gl.clear(0),
      () => (requestAnimationFrame as any)(),
      () =>
        ['2d', 'bitmaprenderer', 'bogus'].map(
          (type) => document.createElement('canvas').getContext(type)?.constructor.name,
        ),
    ];
    const outcomes = calls.map((call) => {
      try {
        return [call(), gl.getError()];
      } catch (error) {
        return [String(error), gl.getError()];
      }
    });
    gl.enable(0x1234);
    await playFrames(20, () => draw());
    return { outcomes, conversions, pending: [gl.getError(), gl.getError()] };
  },

  'extensions that it has not enabled': () =>
    ['webgl', 'webgl2'].map((api) => {
      const { gl } = makeScene(api);
      const ask = () => [0x8fbb, 0x9246].map((name) => [gl.getParameter(name), gl.getError()]);
      const before = ask();
      const queries = api === 'webgl2' && [
        gl.beginQuery(0x88bf, gl.createQuery()),
        gl.getError(),
        gl.getQuery(0x88bf, gl.CURRENT_QUERY),
        gl.getError(),
      ];
      for (const name of [
        'EXT_disjoint_timer_query',
        'EXT_disjoint_timer_query_webgl2',
        'WEBGL_debug_renderer_info',
      ])
        gl.getExtension(name);
      return { before, queries, after: ask() };
    }),

  'status of a float target without its extension, and with it': () =>
    ['webgl', 'webgl2'].map((api) => {
      const { gl, draw } = makeScene(api);
      const status = () => {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F ?? gl.RGBA, 4, 4, 0, gl.RGBA, gl.FLOAT, null);
        const uploadError = gl.getError();
        gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        draw();
        return [uploadError, gl.checkFramebufferStatus(gl.FRAMEBUFFER), gl.getError()];
      };
      const before = status();
      for (const name of ['OES_texture_float', 'EXT_color_buffer_float']) gl.getExtension(name);
      const after = status();
      if (before[1] === gl.FRAMEBUFFER_COMPLETE || after[1] !== gl.FRAMEBUFFER_COMPLETE)
        throw new Error('The extension makes no difference.');
      return { before, after };
    }),

  // GL refuses such a draw while a timer query runs.
  'pixels of a draw to two views at once': async () => {
    const { gl } = makeScene();
    const multiview = gl.getExtension('OVR_multiview2');
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, 1, 1, 2);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, gl.createFramebuffer());
    multiview.framebufferTextureMultiviewOVR(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, 0, 2);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTextureLayer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, 1);
    const seen: unknown[] = [];
    const clear = (frame: number) => {
      const pixel = new Uint8Array(4);
      gl.clearColor(frame, 1, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      seen.push(...pixel, gl.getError());
    };
    clear(1);
    await playFrames(2, clear);
    return seen;
  },

  'calls in its own wrappers of every method': async () => {
    const seen: string[] = [];
    const { prototype } = WebGL2RenderingContext;
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof value !== 'function' || name === 'constructor') continue;
      Reflect.set(prototype, name, function (this: unknown, ...args: unknown[]) {
        seen.push(name);
        return Reflect.apply(value, this, args);
      });
    }
    const { draw } = makeScene();
    await playFrames(5, () => draw());
    return seen;
  },

  'its own timer query, across frames': async () => {
    const { gl, draw } = makeScene();
    const { TIME_ELAPSED_EXT: target } = gl.getExtension('EXT_disjoint_timer_query_webgl2');
    const query = gl.createQuery();
    const seen = [gl.getQuery(target, gl.CURRENT_QUERY)];
    draw();
    gl.beginQuery(target, query);
    await playFrames(3, () => draw());
    seen.push(gl.getQuery(target, gl.CURRENT_QUERY) === query);
    gl.endQuery(target);
    while (!gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) await playFrames(1, () => draw());
    seen.push(gl.getQueryParameter(query, gl.QUERY_RESULT) > 0, gl.getError());
    gl.endQuery(target);
    return [...seen, gl.getError()];
  },

  'its own timer query in WebGL 1': async () => {
    const { gl, draw } = makeScene('webgl');
    const timer = gl.getExtension('EXT_disjoint_timer_query');
    const query = timer.createQueryEXT();
    draw();
    timer.beginQueryEXT(timer.TIME_ELAPSED_EXT, query);
    draw();
    timer.endQueryEXT(timer.TIME_ELAPSED_EXT);
    while (!timer.getQueryObjectEXT(query, timer.QUERY_RESULT_AVAILABLE_EXT))
      await playFrames(1, () => draw());
    return [timer.getQueryObjectEXT(query, timer.QUERY_RESULT_EXT) > 0, gl.getError()];
  },

  'its frame callbacks, its messages and its stack formatter': async () => {
    const seen: unknown[] = [];
    window.addEventListener('message', () => seen.push('message'));
    Error.prepareStackTrace = () => seen.push('formatter');
    const { draw } = makeScene();
    requestAnimationFrame(() => seen.push('first'));
    cancelAnimationFrame(requestAnimationFrame(() => seen.push('cancelled')));
    requestAnimationFrame(() => seen.push('second'));
    await playFrames(20, () => draw());
    return seen;
  },
};

test.each(Object.entries(PROBES))('the page sees the same %s', async (_name, probe) => {
  const bare = await withoutRecorder('raw/blank.html', (page) => page.evaluate(probe));
  const { result, report } = await record('raw/blank.html', (page) => page.evaluate(probe));
  expect(report.contexts[0]!.links).toBeGreaterThan(0);
  expect(result).toEqual(bare);
});

test('a page that wraps getContext, and draws in its wrapper, is counted once', async () => {
  const { report, result } = await record('raw/blank.html', (page) =>
    page.evaluate(() => {
      const kinds: string[] = [];
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, kind: string) {
        const isFirst = kinds.push(kind) === 1;
        const context = getContext.call(this, kind);
        if (isFirst) makeScene(kind, this).draw(2);
        return context;
      } as typeof getContext;
      makeScene().draw(3);
      const others = ['bitmaprenderer', 'bogus'].map(
        (kind) => document.createElement('canvas').getContext(kind)?.constructor.name ?? 'none',
      );
      return { kinds, others };
    }),
  );
  expect(result).toEqual({
    kinds: ['webgl2', 'webgl2', 'bitmaprenderer', 'bogus'],
    others: ['ImageBitmapRenderingContext', 'none'],
  });
  expect(report.contexts).toMatchObject([{ api: 'webgl2', draws: 5, links: 2 }]);
});

test('a second copy of the recorder counts nothing twice', async () => {
  const secondCopy = `window.__hitchscopeSendBatch = () => (window.hasSecondCopySent = true);\n${readFileSync('dist/recorder/injected.js', 'utf8')}`;
  const { report, result } = await record('raw/blank.html', (page) =>
    page.evaluate(`${secondCopy}\nmakeScene().draw(3); window.hasSecondCopySent`),
  );
  expect(report.contexts).toMatchObject([{ draws: 3 }]);
  expect(result).toBeUndefined();
});
