export const ORB_COUNT = 8;

/** Slow to build and quick to run, as a material is on a real GPU: nearly all of the work is for four vertices. */
const FOLDS = { vertex: 40, fragment: 4 };

/** Each orb folds space in a way of its own, so each needs its own program. */
function prelude(index: number, foldCount: number): string {
  const folds = Array.from(
    { length: foldCount },
    (_, fold) => `F(${(1 + fold * (0.5 + index / 6)).toFixed(1)})`,
  );
  return `#version 300 es
#define SHADER_NAME Orb ${index + 1}
#define F(scale) p += 0.45 / scale * sin(p.yzx * scale * 2.0 + seconds) * cos(p.zxy * scale);
precision highp float;
uniform float seconds;
vec3 folded(vec3 p) { ${folds.join(' ')} return p; }`;
}

function vertexSource(index: number): string {
  return `${prelude(index, FOLDS.vertex)}
uniform vec4 placement;
out vec2 point;
void main() {
  point = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = vec4(placement.xy + point * placement.zw + 0.002 * folded(placement.xyz).xy, 0.0, 1.0);
}`;
}

function fragmentSource(index: number): string {
  return `${prelude(index, FOLDS.fragment)}
in vec2 point;
out vec4 color;
void main() {
  vec3 normal = vec3(point, sqrt(max(0.0, 1.0 - dot(point, point))));
  vec3 paint = 0.6 + 0.4 * cos(${(index * 0.8).toFixed(1)} + folded(normal).y * 1.2 + vec3(0.0, 2.1, 4.2));
  float light = 0.25 + 0.8 * max(0.0, dot(normal, vec3(-0.4, 0.55, 0.73)));
  color = vec4(paint * light, 1.0) * smoothstep(0.0, 0.25, normal.z);
}`;
}

export type DrawOrb = (x: number, y: number, radius: number, timeSeconds: number) => void;

/** Links as any app would. It knows nothing of the warm-up. */
export function createOrb(gl: WebGL2RenderingContext, index: number): DrawOrb {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexSource(index)],
    [gl.FRAGMENT_SHADER, fragmentSource(index)],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  const placement = gl.getUniformLocation(program, 'placement');
  const seconds = gl.getUniformLocation(program, 'seconds');
  return (x, y, radius, timeSeconds) => {
    gl.useProgram(program);
    gl.uniform4f(placement, x, y, (radius * gl.canvas.height) / gl.canvas.width, radius);
    gl.uniform1f(seconds, timeSeconds);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  };
}
