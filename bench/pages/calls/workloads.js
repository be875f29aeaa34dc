// One frame's calls. `counts` says how many of them each of the recorder's counters should see.
import { pointAttributes } from './scene.js';

const OBJECT_COUNT = 1000;

/** What a 3D engine sends for objects that share a material. */
const plain = {
  callsPerFrame: 5 * OBJECT_COUNT,
  counts: { draws: OBJECT_COUNT, textureBinds: OBJECT_COUNT },
  draw(gl, { programs, textures, meshes, matrix }) {
    const { transform, tint } = programs[0];
    for (let index = 0; index < OBJECT_COUNT; index++) {
      gl.bindTexture(gl.TEXTURE_2D, textures[index % textures.length]);
      gl.bindVertexArray(meshes[index % meshes.length].vertexArray);
      gl.uniformMatrix4fv(transform, false, matrix);
      gl.uniform4f(tint, 1, 1, 1, index / OBJECT_COUNT);
      gl.drawElements(gl.TRIANGLES, 3, gl.UNSIGNED_SHORT, 0);
    }
  },
};

const GROUP_COUNT = 100;
const GROUP_OBJECTS = 4;
const VARIED_DRAWS = GROUP_COUNT * GROUP_OBJECTS;

/** Small groups, each with its own program and state, whose attributes are pointed anew for every draw. */
const varied = {
  callsPerFrame: 8 * GROUP_COUNT + 8 * VARIED_DRAWS,
  counts: {
    draws: VARIED_DRAWS,
    textureBinds: VARIED_DRAWS,
    programChanges: GROUP_COUNT,
    uploads: GROUP_COUNT,
  },
  draw(gl, { programs, textures, meshes, streamBuffer, vertices, matrix }) {
    for (let group = 0; group < GROUP_COUNT; group++) {
      const { program, transform, tint } = programs[(group + 1) % programs.length];
      const isBlended = group % 3 === 0;
      gl.useProgram(program);
      gl.enable(isBlended ? gl.BLEND : gl.DEPTH_TEST);
      gl.disable(isBlended ? gl.DEPTH_TEST : gl.BLEND);
      gl.blendFunc(gl.SRC_ALPHA, group % 2 ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
      gl.depthMask(!isBlended);
      gl.bindVertexArray(meshes[group % meshes.length].vertexArray);
      gl.bindBuffer(gl.ARRAY_BUFFER, streamBuffer);
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, vertices);
      for (let index = group * GROUP_OBJECTS; index < (group + 1) * GROUP_OBJECTS; index++) {
        gl.activeTexture(gl.TEXTURE0 + (index % 2));
        gl.bindTexture(gl.TEXTURE_2D, textures[index % textures.length]);
        gl.bindBuffer(gl.ARRAY_BUFFER, meshes[index % meshes.length].vertexBuffer);
        pointAttributes(gl);
        gl.uniformMatrix4fv(transform, false, matrix);
        gl.uniform4f(tint, 1, 1, 1, index / VARIED_DRAWS);
        gl.drawElements(gl.TRIANGLES, 3, gl.UNSIGNED_SHORT, 0);
      }
    }
  },
};

export const WORKLOADS = { plain, varied };
