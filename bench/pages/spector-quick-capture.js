// Runs after Spector.js's bundle and before the scene's script, as its README asks. It has no UI.
const spector = new window.SPECTOR.Spector();
spector.spyCanvases();

let capture;
window.quickCapture = () =>
  new Promise((resolve, reject) => {
    spector.onCapture.add((result) => {
      capture = result;
      resolve();
    });
    spector.onError.add((message) => reject(new Error(message)));
    spector.captureCanvas(document.querySelector('canvas'), 0, true);
  });

window.describeCapture = () => {
  const { commands, ...rest } = capture;
  const withoutPictures = (_key, value) =>
    typeof value === 'string' && value.startsWith('data:image') ? '' : value;
  // Piece by piece, as the whole may exceed the longest string.
  const sizes = [rest, ...commands].map((piece) => JSON.stringify(piece, withoutPictures).length);
  return {
    bytes: sizes.reduce((total, size) => total + size),
    draws: commands.filter(({ name }) => /^(draw|multiDraw)(Arrays|Elements|Range)/.test(name)).length,
  };
};
