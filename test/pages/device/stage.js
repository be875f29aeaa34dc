window.readSignals = function readSignals() {
  return [navigator.hardwareConcurrency, devicePixelRatio, matchMedia('(any-pointer: coarse)').matches];
};

/** A WebGL 1 page that asks too much of a phone, beside look-alikes that don't. */
window.playGreedy = async function playGreedy() {
  const gl = document.body
    .appendChild(document.createElement('canvas'))
    .getContext('webgl', { stencil: true });
  gl.getParameter(gl.MAX_TEXTURE_SIZE);
  for (const name of [
    'OES_texture_float',
    'OES_texture_float_linear',
    'EXT_frag_depth',
    'WEBGL_draw_buffers',
  ])
    gl.getExtension(name);
  const texture = (name, width, type) => {
    gl.bindTexture(gl.TEXTURE_2D, Object.assign(gl.createTexture(), { __SPECTOR_Metadata: { name } }));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, 1, 0, gl.RGBA, type, null);
  };
  texture('fits', 4096, gl.UNSIGNED_BYTE);
  texture('<b>panorama</b>', 4097, gl.UNSIGNED_BYTE);
  texture('heights', 4, gl.FLOAT);
  gl.bindRenderbuffer(gl.RENDERBUFFER, (window.target = gl.createRenderbuffer()));
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA4, 2, 5000);

  const link = (name, fragment) => {
    const program = gl.createProgram();
    const vertex = `#define SHADER_NAME ${name}\nattribute highp vec4 place; void main() { gl_Position = place; }`;
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${name} did not link`);
    gl.useProgram(program);
  };
  const maps = (count) => `precision mediump float;
    #define COUNT ${count}
    uniform sampler2D maps[COUNT], unused;
    uniform lowp sampler2D last;
    #ifdef SHADOWS
    uniform sampler2D shadow;
    #endif
    void main() { gl_FragColor = texture2D(maps[COUNT - 1], vec2(0)) + texture2D(last, vec2(0)); }`;
  link('EightMaps', maps(7));
  link('NineMaps', maps(8));
  link('Depth', '#extension GL_EXT_frag_depth : require\nvoid main() { gl_FragDepthEXT = 0.5; }');
  link('Unguarded', 'precision highp float; void main() {}');
  link(
    'Guarded',
    '#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#endif\nvoid main() { gl_FragColor = vec4(1); } // highp',
  );
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, 64, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(8);
  gl.vertexAttribPointer(8, 4, gl.FLOAT, false, 0, 0);
  window.gl = gl;
  for (let frame = 0; frame < 3; frame++) {
    await new Promise(requestAnimationFrame);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  return gl.getError();
};
