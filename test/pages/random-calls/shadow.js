// Holds what the recorder believes about a context against what GL says.

const STENCIL = ['FUNC', 'FAIL', 'PASS_DEPTH_FAIL', 'PASS_DEPTH_PASS'];
const GROUPS = {
  blend: [
    'BLEND',
    ...'SRC_RGB DST_RGB SRC_ALPHA DST_ALPHA EQUATION_RGB EQUATION_ALPHA'
      .split(' ')
      .map((name) => `BLEND_${name}`),
  ],
  depth: ['DEPTH_TEST', 'DEPTH_FUNC', 'DEPTH_WRITEMASK'],
  stencil: [
    'STENCIL_TEST',
    ...['STENCIL_', 'STENCIL_BACK_'].flatMap((face) => STENCIL.map((name) => face + name)),
  ],
  cull: ['CULL_FACE', 'CULL_FACE_MODE', 'FRONT_FACE'],
};
const INDEXES = [0, 1, 2];
const TEXTURE_TARGETS = ['2D', 'CUBE_MAP', '3D', '2D_ARRAY'];
const BUFFER_TARGETS = ['ARRAY', 'ELEMENT_ARRAY', 'UNIFORM', 'COPY_READ', 'PIXEL_PACK', 'PIXEL_UNPACK'];
const ATTACHMENTS = [
  'COLOR_ATTACHMENT0',
  'DEPTH_ATTACHMENT',
  'STENCIL_ATTACHMENT',
  'DEPTH_STENCIL_ATTACHMENT',
];

/** Undefined on a page that is not recorded. */
export function recorderOf(gl) {
  const detail = {};
  performance.dispatchEvent(new CustomEvent('hitchscope:recorder', { detail }));
  return detail.recorder?.contexts.known(gl);
}

export function shadowChecker(gl) {
  const context = recorderOf(gl);
  if (!context) return undefined;
  const isWebGl2 = 'fenceSync' in gl;
  const ask = (name) => gl.getParameter(gl[name]);
  /** GL can't be asked for a texture's size. This is of the last definition of level 0 that raised no error. */
  const sizes = new WeakMap();
  const mismatches = [];
  let latestMethod;
  let callCount = 0;

  function expectSame(subject, believed, real) {
    const isSame = Array.isArray(real)
      ? believed.join() === real.join()
      : (believed ?? null) === (real ?? null);
    if (!isSame)
      mismatches.push(`after ${latestMethod}, ${subject} is ${String(real)} and not ${String(believed)}`);
  }

  function checkTextures() {
    const { resources } = context;
    expectSame('the unit', resources.unit, ask('ACTIVE_TEXTURE') - gl.TEXTURE0);
    for (const name of TEXTURE_TARGETS.filter((each) => `TEXTURE_${each}` in gl)) {
      const texture = ask(`TEXTURE_BINDING_${name}`);
      const shadow = resources.boundTexture(gl[`TEXTURE_${name}`]);
      expectSame(`texture ${name}`, shadow?.object.deref(), texture);
      // The recorder may say that it doesn't know.
      if (!shadow || Number.isNaN(shadow.bytes)) continue;
      const { width, height, depth } = shadow.shape;
      expectSame(`the size of ${name}`, [width, height, depth], sizes.get(texture) ?? [0, 0, 1]);
    }
  }

  function checkBuffers() {
    for (const name of BUFFER_TARGETS.map((each) => `${each}_BUFFER`).filter((each) => each in gl)) {
      const buffer = ask(`${name}_BINDING`);
      const shadow = context.buffers.bound(gl[name]);
      expectSame(name, shadow, context.buffers.known(buffer));
      if (shadow && !shadow.isDeleted)
        expectSame(`${name}'s size`, shadow.bytes, gl.getBufferParameter(gl[name], gl.BUFFER_SIZE));
    }
  }

  function checkSettings() {
    for (const [group, [capability, ...names]] of Object.entries(GROUPS)) {
      const values = names.map((name) => Number(ask(name)));
      expectSame(group, context.state[group].values, values);
      expectSame(capability, context.state[group].describe().length > 0, gl.isEnabled(gl[capability]));
    }
    expectSame('the colour mask', context.state.colorMask.values, ask('COLOR_WRITEMASK').map(Number));
  }

  const readAttribute = (index, name) =>
    Number(gl.getVertexAttrib(index, WebGL2RenderingContext[`VERTEX_ATTRIB_ARRAY_${name}`]));
  const readFormat = (index) => {
    const kind = isWebGl2 && readAttribute(index, 'INTEGER') ? 2 : readAttribute(index, 'NORMALIZED');
    return [
      readAttribute(index, 'SIZE'),
      readAttribute(index, 'TYPE'),
      kind,
      readAttribute(index, 'STRIDE'),
    ].join();
  };
  /**
   * By vertex array and index. Chromium answers `getVertexAttrib` with a refused call's values, so an attribute's
   * format is the one read after the last call that raised no error, or one that the recorder had to ask for.
   */
  const formats = new Map();
  const rightFormats = () => {
    const vertexArray = gl.getParameter(WebGL2RenderingContext.VERTEX_ARRAY_BINDING);
    if (!formats.has(vertexArray))
      formats.set(
        vertexArray,
        INDEXES.map((index) => [readFormat(index)]),
      );
    return formats.get(vertexArray);
  };

  function checkLayout() {
    for (const index of INDEXES) {
      const row = context.state.vertexArray.describeAttribute(index);
      const allowed = rightFormats()[index];
      expectSame(`attribute ${index} on`, Boolean(row), readAttribute(index, 'ENABLED') === 1);
      if (!row) continue;
      const format = row.slice(1, 5).join();
      if (!allowed.includes(format)) expectSame(`attribute ${index}`, format, allowed[0]);
      expectSame(`divisor ${index}`, row[5] | 0, readAttribute(index, 'DIVISOR') | 0);
    }
  }

  function checkTargets() {
    const { state, resources } = context;
    const renderbuffer = resources.boundRenderbuffer;
    expectSame('the renderbuffer', renderbuffer?.object.deref(), ask('RENDERBUFFER_BINDING'));
    if (renderbuffer && !Number.isNaN(renderbuffer.bytes)) {
      const size = ['WIDTH', 'HEIGHT'].map((side) =>
        gl.getRenderbufferParameter(gl.RENDERBUFFER, gl[`RENDERBUFFER_${side}`]),
      );
      expectSame('its size', [renderbuffer.shape.width, renderbuffer.shape.height], size);
    }
    if (isWebGl2)
      expectSame(
        'the read target',
        state.readFramebuffer,
        context.framebuffer(ask('READ_FRAMEBUFFER_BINDING')),
      );
    const framebuffer = ask('FRAMEBUFFER_BINDING');
    expectSame('the target', state.drawFramebuffer, context.framebuffer(framebuffer));
    if (!framebuffer || !state.drawFramebuffer) return;
    const { attachments } = state.drawFramebuffer;
    // In WebGL 2 the last point is another name for the two before it.
    for (const name of ATTACHMENTS.slice(0, isWebGl2 ? 3 : 4)) {
      const read = (part) =>
        gl.getFramebufferAttachmentParameter(
          gl.FRAMEBUFFER,
          gl[name],
          gl[`FRAMEBUFFER_ATTACHMENT_OBJECT_${part}`],
        );
      const shared =
        isWebGl2 && !name.startsWith('COLOR') ? attachments.get(gl.DEPTH_STENCIL_ATTACHMENT) : undefined;
      expectSame(
        name,
        (attachments.get(gl[name]) ?? shared)?.object.deref(),
        read('TYPE') ? read('NAME') : null,
      );
    }
  }

  function checkProgram() {
    expectSame('the program', context.program, context.programs.knownProgram(ask('CURRENT_PROGRAM')));
  }

  // Asking for everything after every call would take too long.
  const checks = [
    [/tex|mipmap/i, checkTextures],
    [/^buffer|Buffer|VertexArray/, checkBuffers],
    [/^(enable|disable)(iOES)?$|blend|depth|stencil|Face|Mask/, checkSettings],
    [/vertex/i, checkLayout],
    [/(frame|render)buffer|deleteTexture/i, checkTargets],
    [/Program/, checkProgram],
  ];

  rightFormats();
  return {
    mismatches,
    noteFurnished() {
      formats.clear();
      rightFormats();
    },
    noteObjectArgument(method) {
      if (/vertexAttrib/i.test(method))
        for (const index of INDEXES) rightFormats()[index].push(readFormat(index));
    },
    noteTaken(method, args) {
      if (method.startsWith('vertex')) {
        // Without a buffer, Chromium raises no error for any format.
        const earlier = ask('ARRAY_BUFFER_BINDING') ? [] : (rightFormats()[args[0] | 0] ?? []);
        rightFormats()[args[0] | 0] = [readFormat(args[0] | 0), ...earlier];
        return;
      }
      const numbers = args.map((argument, index) =>
        index < 6 && !(argument instanceof ImageData) ? argument | 0 : 0,
      );
      const [target, level, , width, height, depth] = numbers;
      if (level !== 0 && !method.startsWith('texStorage')) return;
      const name = TEXTURE_TARGETS.find((each) => gl[`TEXTURE_${each}`] === target) ?? 'CUBE_MAP';
      const source = args[5] instanceof ImageData && args[5];
      const size = source
        ? [source.width, source.height, 1]
        : [width, height, method.endsWith('3D') ? depth : 1];
      sizes.set(ask(`TEXTURE_BINDING_${name}`), size);
    },
    check(method) {
      latestMethod = `call ${++callCount}, ${method}`;
      if (mismatches.length > 0) return;
      for (const [pattern, check] of checks) if (method === 'everything' || pattern.test(method)) check();
    },
  };
}
