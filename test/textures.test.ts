import { describe, expect, test } from 'vitest';
import { lastUseMs, ratesOf } from '../src/analysis/textures/use.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { formatName } from '../src/capture/formats.ts';
import { buildReport } from '../src/report/report.ts';
import { textureLines } from '../src/report/textures.ts';
import { useRecorder } from './support/record.ts';
import { CONTEXT_ID, syntheticCapture } from './support/synthetic.ts';

const TEXTURE_FINDING = /-textures$|^growing-memory$|^steady-upload$/;
const textureFindings = ({ findings }: ReturnType<typeof buildReport>) =>
  findings.filter(({ id }) => TEXTURE_FINDING.test(id));

describe('on raw pages', () => {
  const { record } = useRecorder('test/pages', ['--js-flags=--expose-gc']);
  const run = <Result>(script: () => Result) =>
    record('textures/index.html', (page) => page.evaluate(script));

  test('a reload gives an unnamed texture the same name', async () => {
    const { report } = await record('textures/index.html', async (page, { recording }) => {
      for (const count of [1, 2]) {
        if (count > 1) await page.reload();
        await page.evaluate(() => {
          const gl = document.createElement('canvas').getContext('webgl')!;
          gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
        });
        await expect.poll(() => recording.capture.textures.length).toBe(count);
      }
    });
    expect(report.textures.map(({ name }) => name)).toEqual(['Texture 1', 'Texture 1']);
  });

  test('bytes are right for each kind, and add up by pool', async () => {
    const { capture, report } = await run(() => {
      const { gl, add, draw, kept } = makeStage();
      add('mipmaps');
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB, 10, 5, 0, gl.RGB, gl.UNSIGNED_SHORT_5_6_5, null);
      gl.generateMipmap(gl.TEXTURE_2D);
      add('cube', gl.TEXTURE_CUBE_MAP);
      for (let face = 0; face < 6; face++)
        gl.texImage2D(
          gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
          0,
          gl.RGBA,
          8,
          8,
          0,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          null,
        );
      add('array', gl.TEXTURE_2D_ARRAY);
      gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 3, gl.RG16F, 4, 4, 5);
      add('blocks');
      gl.texStorage2D(
        gl.TEXTURE_2D,
        4,
        gl.getExtension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGBA_S3TC_DXT5_EXT,
        8,
        8,
      );
      add('astc');
      gl.texStorage2D(
        gl.TEXTURE_2D,
        1,
        gl.getExtension('WEBGL_compressed_texture_astc').COMPRESSED_RGBA_ASTC_6x5_KHR,
        13,
        11,
      );
      const target = add('target');
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH24_STENCIL8, 16, 16);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, target, 0);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      kept.push(gl.createRenderbuffer());
      gl.bindRenderbuffer(gl.RENDERBUFFER, kept.at(-1));
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RGBA8, 10, 10);
      const deleted = add('deleted');
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8, 100, 100);
      gl.deleteTexture(deleted);
      draw();
    });
    const bytes = [2 * (50 + 10 + 2 + 1), 6 * 64 * 4, 5 * 4 * (16 + 4 + 1), 16 * (4 + 1 + 1 + 1), 16 * 3 * 3];
    expect(report.textures.map((each) => [each.name, each.format, each.levels, each.bytes])).toEqual([
      ['mipmaps', 'RGB 565', 4, bytes[0]],
      ['cube', 'RGBA', 1, bytes[1]],
      ['array', 'RG16F', 3, bytes[2]],
      ['blocks', 'RGBA_DXT5', 4, bytes[3]],
      ['astc', 'RGBA_ASTC_6x5', 1, bytes[4]],
      ['target', 'DEPTH24_STENCIL8', 1, 1024],
      ['deleted', 'R8', 1, 10_000],
    ]);
    expect(capture.renderbuffers.map((each) => [formatName(each), each.samples, each.bytes])).toEqual([
      ['RGBA8', 4, 1600],
    ]);
    expect(capture.contexts[0]!.memory.at(-1)).toMatchObject({
      textureBytes: bytes.reduce((sum, each) => sum + each),
      targetBytes: 1024 + 1600,
      bufferBytes: 24,
    });
    expect(textureLines(report.textures).slice(0, 2)).toEqual([
      '6 textures, 3 kB',
      '  cube: 8 × 8 cube RGBA, 2 kB',
    ]);
  });

  test('use is counted, for a texture that stays bound too, and a fetched bitmap keeps its URL', async () => {
    const { capture, report } = await run(async () => {
      const { gl, upload, shown, play } = makeStage();
      const png = await new Promise<Blob>((resolve) => paintSheet(8).toBlob((blob) => resolve(blob!)));
      gl.activeTexture(gl.TEXTURE1);
      upload('resident', paintSheet(8));
      gl.activeTexture(gl.TEXTURE0);
      upload('', await createImageBitmap(await (await fetch(URL.createObjectURL(png))).blob()));
      const [twice, early] = [upload('twice', paintSheet(8)), upload('early', paintSheet(8))];
      shown.push(twice, twice, early);
      await play(10);
      shown.pop();
      await play(30, () => {
        gl.bindTexture(gl.TEXTURE_2D, twice);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(1, 1));
      });
    });
    const [resident, fetched, twice, early] = capture.textures;
    const [context] = capture.contexts;
    const drawn = capture.documents[0]!.frames.filter(({ work }) => work.some(({ draws }) => draws > 0));
    expect(capture.textures.map(({ binds }) => binds)).toEqual([1, 1, 1 + 20 + 90, 1 + 10]);
    expect([resident, fetched, early].map((each) => lastUseMs(each!))).toEqual([
      drawn[39]!.startMs,
      null,
      drawn[9]!.startMs,
    ]);
    expect(report.textures[2]!.bindsPerFrame).toBeCloseTo(111 / 40, 1);
    const seconds = 1000;
    const wide = { startMs: 0, endMs: seconds * 1000 };
    expect(ratesOf(context!, wide).uploadsPerSecond(twice!) * seconds).toBeCloseTo(31, 0);
    expect(fetched!.url).toMatch(/^blob:http/);
    expect(report.textures[0]!.site).toMatch(/^stage\.js:\d+$/);
  });

  test('memory falls when dropped objects are collected, and starts at zero after a loss', async () => {
    const { capture } = await record('textures/index.html', async (page, { recording }) => {
      const memory = () => recording.capture.contexts[0]?.memory.at(-1);
      await page.evaluate(() => {
        const { gl, upload, shown, play, kept } = makeStage();
        upload('dropped', paintSheet(100));
        shown.push(upload('kept', paintSheet(10)));
        kept.push(gl.createBuffer());
        gl.bindBuffer(gl.ARRAY_BUFFER, kept.at(-1));
        gl.bufferData(gl.ARRAY_BUFFER, 1000, gl.STATIC_DRAW);
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        void play();
      });
      await expect.poll(memory).toMatchObject({ textureBytes: 40_400, bufferBytes: 1024 });
      await page.evaluate('stage.kept.length = 0');
      const collected = () => page.evaluate('gc({ execution: "async" })').then(memory);
      await expect.poll(collected).toMatchObject({ textureBytes: 400, bufferBytes: 24 });
      await page.evaluate(async () => {
        const { gl, upload, shown } = (window as any).stage;
        const switcher = gl.getExtension('WEBGL_lose_context');
        const heard = (type: string) =>
          new Promise((resolve) =>
            gl.canvas.addEventListener(type, (event: Event) => resolve(event.preventDefault())),
          );
        switcher.loseContext();
        await heard('webglcontextlost');
        shown.length = 0;
        await sleep(0);
        switcher.restoreContext();
        await heard('webglcontextrestored');
        upload('again', paintSheet(5));
      });
      await expect.poll(memory).toMatchObject({ textureBytes: 100, bufferBytes: 0 });
    });
    expect(capture.contexts[0]!.memory.at(-2)).toMatchObject({ textureBytes: 0, bufferBytes: 0 });
    expect(capture.textures.map(({ isDeleted, isCollected }) => [isDeleted, isCollected])).toEqual([
      [true, true],
      [true, false],
      [false, false],
    ]);
  });

  test('each fault is found, and none in a twin context without it', async () => {
    const { report } = await record('textures/index.html', async (page, { inspect }) => {
      await page.evaluate(async () => {
        const image = Object.assign(new Image(), { src: 'tile.svg' });
        await image.decode();
        const plays = [true, false].map((isFaulty) => {
          const { gl, upload, shown, play } = makeStage();
          const spare = upload('spare', paintSheet(512, 10));
          shown.push(upload('', image), upload('', isFaulty ? image : paintSheet(512, 20)));
          shown.push(upload('first', paintSheet(256)), upload('second', paintSheet(256, isFaulty ? 0 : 30)));
          const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE);
          shown.push(upload('strip', new ImageData(Math.floor(limit * (isFaulty ? 0.81 : 0.8)), 1)));
          const label = paintSheet(256, 50);
          const labelTexture = upload('label', label);
          shown.push(labelTexture, ...(isFaulty ? [] : [spare]));
          let leaked: WebGLTexture;
          void play(Infinity, (frame: number) => {
            gl.bindTexture(gl.TEXTURE_2D, labelTexture);
            if (isFaulty || frame % 30 === 0)
              gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, label);
            if (!isFaulty && leaked) gl.deleteTexture(leaked);
            leaked = upload('leaked', new ImageData(100, 100));
            gl.drawArrays(gl.TRIANGLES, 0, 3);
          });
          return playFrames(80, () => {}).then(() => sleep(4200));
        });
        await Promise.all(plays);
      });
      await inspect();
    });
    const found = textureFindings(report).sort((a, b) => a.id.localeCompare(b.id));
    expect(
      found.map(({ id, contextIndex, evidence }) => [id, contextIndex, ...evidence.map(({ text }) => text)]),
    ).toEqual([
      [
        'duplicate-textures',
        0,
        'tile.svg (512 × 512 texture, 1.0 MB): 2 copies with the same thumbnail',
        'second (256 × 256 texture, 262 kB): 2 copies with the same pixels',
      ],
      ['growing-memory', 0, expect.stringMatching(/textures made and kept.*leaked/)],
      ['oversized-textures', 0, expect.stringMatching(/^strip .*the limit is/)],
      ['steady-upload', 0, expect.stringMatching(/^label \(256 × 256 texture, 262 kB\)/)],
      ['undrawn-textures', 0, 'spare (512 × 512 texture, 1.0 MB)'],
    ]);
  });

  test('two textures from one URL are duplicates without an inspection', async () => {
    const { report } = await run(async () => {
      const { upload } = makeStage();
      for (const query of ['a', 'a', 'b']) {
        const image = Object.assign(new Image(), { src: `tile.svg?${query}` });
        await image.decode();
        upload('', image);
      }
    });
    expect(textureFindings(report)).toMatchObject([
      { basis: 'inferred', evidence: [{ text: expect.stringContaining('2 copies from the same URL') }] },
    ]);
  });
});

test.each([
  ['a leak', true, (seconds: number) => seconds * 1e6],
  ['a leak that begins late', true, (seconds: number) => Math.max(0, seconds - 35) * 1e6],
  ['a level that loads', false, (seconds: number) => Math.min(Math.max(seconds - 20, 0), 5) * 1e7],
  ['a cache that fills', false, (seconds: number) => 1e8 * (1 - Math.exp(-seconds / 8))],
  ['garbage that is collected', false, (seconds: number) => (seconds % 7) * 1e7],
])('growing memory: %s', (_name, isFound, bytesAt) => {
  const frames = Array.from({ length: 3600 }, (_, index) => ({
    events: (atMs: number) => {
      const memory: [number, number, number] = [0, 0, Math.round(bytesAt(atMs / 1000))];
      const contexts = [{ id: CONTEXT_ID, atMs, draws: index * 10, memory }];
      return index % 30 === 0 ? [{ type: 'resources' as const, contexts }] : [];
    },
  }));
  expect(textureFindings(buildReport(syntheticCapture(frames), DEFAULT_THRESHOLDS))).toHaveLength(
    isFound ? 1 : 0,
  );
});

describe('on the engine scenes', () => {
  const { record } = useRecorder('dist/engines');

  test.each(['three', 'babylon', 'playcanvas', 'pixi', 'phaser'])(
    '%s: every texture is known, and none is at fault',
    async (scene) => {
      const { report } = await record(`${scene}/index.html?objects=12`, async (page, { inspect }) => {
        await page.waitForFunction('window.sceneFrame > 70');
        await inspect();
      });
      const live = report.textures.filter(({ isDeleted, width }) => !isDeleted && width > 0);
      expect(live.length).toBeGreaterThan(0);
      expect(
        live.filter(({ bytes, filled, format }) => !bytes || filled === null || format!.startsWith('0x')),
      ).toEqual([]);
      expect(textureFindings(report)).toEqual([]);
    },
  );
});
