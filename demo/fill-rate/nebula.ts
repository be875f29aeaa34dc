import { linkProgram } from '../shared/program.ts';

const VERTEX_SOURCE = `#version 300 es
#define SHADER_NAME Nebula
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(place, 0.0, 1.0);
}`;

const FRAGMENT_SOURCE = `#version 300 es
precision highp float;
uniform float seconds;
uniform int layers;
in vec2 place;
out vec4 color;
void main() {
  vec3 light = vec3(0.0);
  for (int layer = 0; layer < layers; layer++) {
    float depth = (float(layer) + 0.5) / float(layers);
    vec2 at = place * vec2(3.2, 2.0) * (1.0 + 0.4 * depth);
    float wave = sin(at.x + seconds + 1.5 * sin(at.y * 1.3 - seconds * 0.7 + depth));
    light += mix(vec3(0.9, 0.3, 0.6), vec3(0.1, 0.6, 1.0), depth) * 0.12 / (0.12 + wave * wave);
  }
  color = vec4(vec3(0.06, 0.08, 0.16) + light / float(layers), 1.0);
}`;

/** A probe this long stands out from the cost of asking. */
const PROBE_MS = 20;
const MAX_LAYERS = 1 << 17;

export interface Nebula {
  /** Every pixel adds up this many layers of mist, so a frame costs their product. */
  draw(layers: number, seconds: number): void;
  /** The layers that take about this long on this GPU, at the canvas's present size. */
  layersFor(frameMs: number): number;
}

export function createNebula(canvas: HTMLCanvasElement): Nebula {
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false, alpha: false });
  if (!gl) throw new Error('This scene needs WebGL 2.');
  const program = linkProgram(gl, VERTEX_SOURCE, FRAGMENT_SOURCE);
  const [layersAt, secondsAt] = ['layers', 'seconds'].map((name) => gl.getUniformLocation(program, name));
  const draw: Nebula['draw'] = (layers, seconds) => {
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.uniform1i(layersAt!, layers);
    gl.uniform1f(secondsAt!, seconds);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
  const timeMs = (layers: number): number => {
    const startMs = performance.now();
    draw(layers, 0);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - startMs;
  };
  const bestMs = (layers: number): number => Math.min(timeMs(layers), timeMs(layers), timeMs(layers));
  return {
    draw,
    layersFor(frameMs) {
      let layers = 1;
      while (layers < MAX_LAYERS && bestMs(layers) < PROBE_MS) layers *= 2;
      return Math.max(1, Math.round((layers * frameMs) / Math.max(PROBE_MS, bestMs(layers))));
    },
  };
}
