import { CANVAS_HEIGHT_PX, CANVAS_WIDTH_PX } from '../gallery.ts';
import { linkProgram } from '../program.ts';
import type { Sprite } from './sprite.ts';
import type { Region } from './textures.ts';

export interface Quad {
  region: Region;
  placement: Omit<Sprite, 'art'>;
}

/** Draws the quads in the order given. */
export type DrawQuads = (quads: readonly Quad[]) => void;

/** What differs between quads, with its number of floats. */
const QUAD_INPUTS = [
  ['rectPx', 4],
  ['uvRect', 4],
  ['alpha', 1],
] as const;
const FLOATS_PER_QUAD = QUAD_INPUTS.reduce((sum, [, floats]) => sum + floats, 0);
const BYTES_PER_FLOAT = Float32Array.BYTES_PER_ELEMENT;
const CORNER_COUNT = 4;

type Qualifier = 'uniform' | 'in';

const vertexSource = (perQuad: Qualifier): string => `#version 300 es
#define SHADER_NAME ${perQuad === 'in' ? 'InstancedSprites' : 'Sprite'}
layout(location = 0) in vec2 corner;
${perQuad} vec4 rectPx;
${perQuad} vec4 uvRect;
${perQuad} float alpha;
out vec2 uv;
flat out float opacity;
void main() {
  vec2 share = (rectPx.xy + corner * rectPx.zw) / vec2(${CANVAS_WIDTH_PX}, ${CANVAS_HEIGHT_PX});
  gl_Position = vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
  uv = uvRect.xy + corner * uvRect.zw;
  opacity = alpha;
}`;

const FRAGMENT_SOURCE = `#version 300 es
precision highp float;
uniform sampler2D art;
in vec2 uv;
flat in float opacity;
out vec4 color;
void main() {
  color = texture(art, uv) * opacity;
}`;

/** The same shaders in the older dialect, at a precision that every GPU has. */
function forWebGl1(source: string): string {
  return source
    .replace('#version 300 es', '#define color gl_FragColor\n#define texture texture2D')
    .replace('layout(location = 0) in', 'attribute')
    .replace('out vec4 color;', '')
    .replace(/^(flat )?(in|out) /gm, 'varying ')
    .replace('highp', 'mediump');
}

/** Links and binds the one program and the one quad that a page draws with. */
function useQuadProgram(gl: WebGL2RenderingContext, perQuad: Qualifier): WebGLProgram {
  const [vertex, fragment] = [vertexSource(perQuad), FRAGMENT_SOURCE];
  const program =
    'texStorage2D' in gl
      ? linkProgram(gl, vertex, fragment)
      : linkProgram(gl, forWebGl1(vertex), forWebGl1(fragment));

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return program;
}

/** One draw for each quad, with its values in uniforms. */
export function createSingleDrawer(gl: WebGL2RenderingContext): DrawQuads {
  const program = useQuadProgram(gl, 'uniform');
  const rectLocation = gl.getUniformLocation(program, 'rectPx');
  const uvLocation = gl.getUniformLocation(program, 'uvRect');
  const alphaLocation = gl.getUniformLocation(program, 'alpha');

  return function drawOneByOne(quads) {
    for (const { region, placement } of quads) {
      gl.bindTexture(gl.TEXTURE_2D, region.texture);
      gl.uniform4f(rectLocation, placement.xPx, placement.yPx, region.widthPx, region.heightPx);
      gl.uniform4f(uvLocation, ...region.uvRect);
      gl.uniform1f(alphaLocation, placement.alpha);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, CORNER_COUNT);
    }
  };
}

/** One instanced draw for each run of quads that share a texture. */
export function createBatchDrawer(gl: WebGL2RenderingContext, maxQuads: number): DrawQuads {
  const program = useQuadProgram(gl, 'in');
  const values = new Float32Array(maxQuads * FLOATS_PER_QUAD);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, values.byteLength, gl.DYNAMIC_DRAW);
  const attributes = QUAD_INPUTS.map(([name, floats]) => {
    const location = gl.getAttribLocation(program, name);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribDivisor(location, 1);
    return { location, floats };
  });

  function drawRun(texture: WebGLTexture, firstQuad: number, quadCount: number): void {
    // WebGL has no base instance, so the attributes are pointed at the run's start.
    let offset = firstQuad * FLOATS_PER_QUAD;
    for (const { location, floats } of attributes) {
      gl.vertexAttribPointer(
        location,
        floats,
        gl.FLOAT,
        false,
        FLOATS_PER_QUAD * BYTES_PER_FLOAT,
        offset * BYTES_PER_FLOAT,
      );
      offset += floats;
    }
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, CORNER_COUNT, quadCount);
  }

  return function drawInBatches(quads) {
    quads.forEach(({ region, placement: { xPx, yPx, alpha } }, index) =>
      values.set(
        [xPx, yPx, region.widthPx, region.heightPx, ...region.uvRect, alpha],
        index * FLOATS_PER_QUAD,
      ),
    );
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, values);

    let runStart = 0;
    quads.forEach(({ region: { texture } }, index) => {
      if (quads[index + 1]?.region.texture === texture) return;
      drawRun(texture, runStart, index + 1 - runStart);
      runStart = index + 1;
    });
  };
}
