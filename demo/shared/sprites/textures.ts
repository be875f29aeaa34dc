import { type Art, packSheet } from '../art.ts';

/** Where a picture is on the GPU. */
export interface Region {
  texture: WebGLTexture;
  /** Left, top, width and height, as shares of the texture. */
  uvRect: readonly [number, number, number, number];
  widthPx: number;
  heightPx: number;
}

export type Regions = ReadonlyMap<Art, Region>;

function bindNewTexture(gl: WebGL2RenderingContext): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

function upload(gl: WebGL2RenderingContext, art: Art): WebGLTexture {
  const texture = bindNewTexture(gl);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, art);
  return texture;
}

export function uploadSeparately(gl: WebGL2RenderingContext, pieces: readonly Art[]): Regions {
  return new Map(
    pieces.map((art): [Art, Region] => [
      art,
      { texture: upload(gl, art), uvRect: [0, 0, 1, 1], widthPx: art.width, heightPx: art.height },
    ]),
  );
}

export function uploadAsAtlas(gl: WebGL2RenderingContext, pieces: readonly Art[]): Regions {
  const { image, places } = packSheet(pieces);
  const texture = upload(gl, image);
  return new Map(
    [...places].map(([art, { xPx, yPx }]): [Art, Region] => [
      art,
      {
        texture,
        uvRect: [xPx / image.width, yPx / image.height, art.width / image.width, art.height / image.height],
        widthPx: art.width,
        heightPx: art.height,
      },
    ]),
  );
}

/** Keeps what `draw` draws in a texture as large as the canvas. */
export function drawIntoTexture(gl: WebGL2RenderingContext, draw: () => void): Region {
  const { width: widthPx, height: heightPx } = gl.canvas;
  const texture = bindNewTexture(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, widthPx, heightPx);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  draw();
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.deleteFramebuffer(framebuffer);
  // A render target's first row is the bottom of its picture.
  return { texture, uvRect: [0, 1, 1, -1], widthPx, heightPx };
}
