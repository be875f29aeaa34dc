import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import type { Capture } from '../src/capture/capture.ts';
import type { Texture } from '../src/capture/model.ts';
import { useRecorder } from './support/record.ts';

const { record, withoutRecorder } = useRecorder('.');
const PAGE = 'test/pages/textures/index.html';
/** Of `paintSheet`. */
const SHEET_FILLED = 0.12 * Math.PI + 0.04;

const named = ({ textures }: Capture, name: string): Texture => textures.find((each) => each.name === name)!;
const expectWithinTwoPoints = (share: number | null | undefined, known: number) =>
  expect(Math.abs(share! - known)).toBeLessThan(0.02);

function decode(...textures: Texture[]): Promise<number[][]> {
  const pngs = textures.map(({ picture }) => picture!.png);
  return withoutRecorder(PAGE, (page) => page.evaluate((all) => Promise.all(all.map(decodePng)), pngs));
}

/** What the page can ask GL, with each texture's own parameters. */
function describeState(page: Page): Promise<unknown> {
  return page.evaluate(() => {
    const { gl, kept } = (window as any).stage;
    const error = gl.getError();
    const parameters = Object.keys(Object.getPrototypeOf(gl)).filter((name) => /^[A-Z]/.test(name));
    const state = parameters.map((name) => gl.getParameter(gl[name]));
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
    const sampling = kept.map((texture: WebGLTexture) => {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      return [0x2800, 0x2801, 0x2802, 0x2803].map((name) => gl.getTexParameter(gl.TEXTURE_2D, name));
    });
    gl.bindTexture(gl.TEXTURE_2D, bound);
    while (gl.getError());
    const attributes = [0, 1].map((index) => gl.getVertexAttrib(index, gl.VERTEX_ATTRIB_ARRAY_ENABLED));
    return { error, sampling, attributes, state: state.map((value) => `${kept.indexOf(value)} ${value}`) };
  });
}

test.each(['webgl', 'webgl2'])(
  '%s: filled is right, small pictures are exact, and nothing shows',
  async (api) => {
    const PIXELS = [
      255, 0, 0, 255, 10, 200, 30, 51, 0, 0, 0, 0, 1, 2, 3, 255, 255, 255, 0, 128, 9, 8, 7, 255,
    ];
    const { capture, report, result } = await record(PAGE, async (page, { inspect, recording }) => {
      await page.evaluate(
        (version, pixels) => {
          const { gl, upload, add, shown, play } = makeStage(version);
          const tiny = new ImageData(Uint8ClampedArray.from(pixels), 3, 2);
          shown.push(
            upload('large', paintSheet(2048)),
            upload('small', paintSheet(250)),
            upload('plain', tiny),
          );
          // One column in four: a regular grid of samples would see all of it, or none.
          const stripes = new ImageData(1024, 1024);
          for (let at = 3; at < stripes.data.length; at += 16) stripes.data[at] = 1;
          upload('stripes', stripes);
          gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
          gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
          upload('flipped', tiny);
          add('empty');
          // State that would spoil a careless copy, between frames.
          const spoil = (isOn: boolean): void => {
            for (const name of [gl.SCISSOR_TEST, gl.BLEND]) gl[isOn ? 'enable' : 'disable'](name);
            gl[isOn ? 'enableVertexAttribArray' : 'disableVertexAttribArray'](1);
            gl.colorMask(!isOn, true, true, !isOn);
            gl.activeTexture(isOn ? gl.TEXTURE3 : gl.TEXTURE0);
          };
          void play(Infinity, () => (spoil(false), queueMicrotask(() => spoil(true))));
          return playFrames(3, () => {});
        },
        api,
        PIXELS,
      );
      const before = await describeState(page);
      const { context } = await inspect();
      const firstPicture = named(recording.capture, 'small').picture;
      const thumbnail = named(recording.capture, 'large').picture;
      const textureIds = [named(recording.capture, 'large').id];
      const subject = { documentId: context.document.id, contextId: context.id };
      await recording.askInspector({ type: 'readPictures', ...subject, textureIds });
      await expect.poll(() => named(recording.capture, 'large').picture!.isFullSize).toBe(true);
      await inspect();
      return { before, after: await describeState(page), firstPicture, thumbnail };
    });
    expect(result.after).toEqual(result.before);
    expect(result.before).toMatchObject({ error: 0 });

    const filled = (name: string) => report.textures.find((each) => each.name === name)!.filled;
    expect(result.thumbnail).toMatchObject({ width: 128, height: 128, isFullSize: false });
    for (const share of [result.thumbnail!.filled, filled('large'), filled('small')])
      expectWithinTwoPoints(share, SHEET_FILLED);
    expectWithinTwoPoints(filled('stripes'), 0.25);
    expect(filled('empty')).toBeNull();
    expect(named(capture, 'empty').noPictureReason).toMatch(/not been given any pixels/);

    // The second inspection found them unchanged, and sent neither again.
    expect(named(capture, 'small').picture).toBe(result.firstPicture);
    expect(named(capture, 'large').picture).toMatchObject({ width: 2048, isFullSize: true });

    const [plain, flipped] = [named(capture, 'plain'), named(capture, 'flipped')];
    expect(plain.picture).toMatchObject({
      isFlipped: false,
      isPremultiplied: false,
      filledMask: { runs: [0, 2, 1, 3] },
    });
    expect(flipped.picture).toMatchObject({
      isFlipped: true,
      isPremultiplied: true,
      filledMask: { runs: [0, 5, 1] },
    });
    expect(await decode(plain, flipped)).toEqual([PIXELS, PIXELS]);
  },
);

test('every kind of texture has a picture of what it holds', async () => {
  const { capture, result } = await record(PAGE, async (page, { inspect }) => {
    await page.evaluate(() => {
      const { gl, add, upload, shown, play } = makeStage();
      const flat = (name: string, format: number, layout: number, type: number, data: unknown) => {
        const texture = add(name);
        gl.texImage2D(gl.TEXTURE_2D, 0, format, 1, 1, 0, layout, type, data);
        return texture;
      };
      flat('srgb', gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.of(5, 100, 200, 255));
      flat('float', gl.RGBA32F, gl.RGBA, gl.FLOAT, Float32Array.of(0.2, 7, -1, 1));
      flat('luminance', gl.LUMINANCE, gl.LUMINANCE, gl.UNSIGNED_BYTE, Uint8Array.of(77));
      flat('integer', gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT, Uint16Array.of(90));
      flat('depth', gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT, Float32Array.of(0.4));
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      add('compressed');
      const dxt1 = gl.getExtension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGB_S3TC_DXT1_EXT;
      gl.compressedTexImage2D(gl.TEXTURE_2D, 0, dxt1, 4, 4, 0, Uint16Array.of(0x07e0, 0, 0, 0));
      add('cube', gl.TEXTURE_CUBE_MAP);
      for (let face = 0; face < 6; face++) {
        const data = Uint8Array.of(face * 10, 0, 0, 255);
        gl.texImage2D(
          gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
          0,
          gl.RGBA,
          1,
          1,
          0,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          data,
        );
      }
      add('volume', gl.TEXTURE_3D);
      gl.texImage3D(
        gl.TEXTURE_3D,
        0,
        gl.RGBA,
        1,
        1,
        2,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        Uint8Array.of(1, 2, 3, 255, 4, 5, 6, 255),
      );
      // Only the first two of its eight layers are opaque.
      add('array', gl.TEXTURE_2D_ARRAY);
      const layers = new Uint8Array(64 * 64 * 8 * 4).fill(255, 0, 64 * 64 * 2 * 4);
      gl.texImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA, 64, 64, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, layers);
      shown.push(upload('', new ImageData(1, 1)));
      void play();
    });
    await inspect();
    return page.evaluate('stage.gl.getError()');
  });
  expect(result).toBe(0);
  const expected = {
    srgb: [5, 100, 200, 255],
    float: [51, 255, 0, 255],
    luminance: [77, 77, 77, 255],
    integer: [90, 90, 90, 255],
    depth: [102, 102, 102, 255],
    compressed: Array.from({ length: 16 }, () => [0, 255, 0, 255]).flat(),
    cube: [0, 10, 20, 30, 40, 50].flatMap((red) => [red, 0, 0, 255]),
    volume: [1, 2, 3, 255, 4, 5, 6, 255],
  };
  expect(await decode(...Object.keys(expected).map((name) => named(capture, name)))).toEqual(
    Object.values(expected),
  );
  expect(named(capture, 'array').picture!.note).toBe('The first 4 of 8 layers.');
  expectWithinTwoPoints(named(capture, 'array').picture!.filled, 0.25);
});

test.each(['three', 'pixi', 'phaser'])('%s: filled is right, and the picture is upright', async (engine) => {
  const { capture } = await record(
    `test/pages/textures/engines.html?${engine}`,
    async (page, { inspect }) => {
      await page.waitForFunction('window.isReady');
      await inspect();
    },
  );
  const sheets = [1024, 200].map((side) => capture.textures.find(({ width }) => width === side)!);
  for (const { picture } of sheets) expectWithinTwoPoints(picture!.filled, SHEET_FILLED);
  for (const pixels of await decode(...sheets)) {
    const side = Math.sqrt(pixels.length / 4);
    const topLeftDisc = ((side / 4) * side + side / 4) * 4;
    expect(pixels.slice(topLeftDisc, topLeftDisc + 4)).toEqual(
      [230, 26, 26, 255].map((value) => expect.closeTo(value, -0.5)),
    );
  }
});
