onmessage = ({ data: canvas }) => {
  const gl = canvas.getContext('webgl');
  let frames = 0;
  requestAnimationFrame(function frame() {
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (++frames < 20) requestAnimationFrame(frame);
  });
};
