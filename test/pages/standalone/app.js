// The test bundles and minifies this, so the recorder and the game share one file.
import { startRecording } from 'hitchscope/recorder';
import { play } from './game.js';

window.isUntouched =
  WebGLRenderingContext.prototype.drawArrays === window.nativeDraw &&
  !document.querySelector('hitchscope-control');
window.recording = startRecording({ onSave: ({ bytes }) => (window.savedBytes = [...bytes]) });
window.game = play(document.createElement('canvas'));
