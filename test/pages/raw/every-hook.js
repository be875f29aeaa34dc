// Reaches each kind of wrapper, listener, observer and callback that the recorder has, and tells what it saw.
// It calls none of JavaScript's own methods, so that a test can break those.
{
  let uncaught = '';
  addEventListener('error', ({ message }) => (uncaught += message));
  addEventListener('unhandledrejection', ({ reason }) => (uncaught += reason));
  const {
    Promise,
    requestAnimationFrame,
    cancelAnimationFrame,
    setTimeout,
    matchMedia,
    performance,
    ResizeObserver,
  } = window;
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const heard = (target, name) =>
    new Promise((resolve) => target.addEventListener(name, (event) => resolve(event.preventDefault())));

  window.useEveryHook = async (scene = makeScene()) => {
    const { gl, canvas, program } = scene;
    const layer = document.body.appendChild(document.createElement('canvas')).getContext('2d');
    const [multiDraw, loser] = [gl.getExtension('WEBGL_multi_draw'), gl.getExtension('WEBGL_lose_context')];
    const bitmap = await createImageBitmap(await (await fetch(canvas.toDataURL())).blob());
    const [firsts, counts, pixel] = [new Int32Array(1), new Int32Array(1), new Uint8Array(4)];
    counts[0] = 3;
    let seen = `${devicePixelRatio} ${matchMedia('(pointer: coarse)').matches} ${gl.clear}`;
    new ResizeObserver(() => {}).observe(canvas);
    performance.mark('start');
    canvas.setAttribute('height', 20);
    cancelAnimationFrame(requestAnimationFrame(() => (seen += 'cancelled')));

    for (let turn = 0; turn < 4; turn++) {
      if (turn > 0) await frame();
      canvas.width = 20 + turn;
      gl.viewport(0, 0, 20, 20);
      gl.useProgram(program);
      gl.uniform1f(null, 1);
      gl.activeTexture(gl.TEXTURE1);
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
      if (turn > 0) gl.deleteTexture(texture);
      gl.bindVertexArray(gl.createVertexArray());
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(0);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new ArrayBuffer(4), gl.STATIC_DRAW);
      gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, 0, firsts);
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.disable(gl.BLEND);
      gl.drawElements(gl.TRIANGLES, 3, gl.UNSIGNED_BYTE, 0);
      gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 2);
      multiDraw.multiDrawArraysWEBGL(gl.TRIANGLES, firsts, 0, counts, 0, 1);
      gl.readPixels(11, 11, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      layer.fillRect(0, 0, 1, 1);
      seen += ` ${pixel[0]} ${gl.getError()} ${gl.getParameter(gl.BLEND)} ${layer.getImageData(0, 0, 1, 1).data[3]}`;
    }

    loser.loseContext();
    await heard(canvas, 'webglcontextlost');
    await new Promise((resolve) => setTimeout(resolve));
    loser.restoreContext();
    await heard(canvas, 'webglcontextrestored');
    seen += ` ${gl.getError()}`;
    dispatchEvent(new Event('visibilitychange'));
    await window.gc({ execution: 'async' });
    dispatchEvent(new Event('pagehide'));
    await frame();
    return { seen, uncaught };
  };
}
