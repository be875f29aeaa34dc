import { play } from './game.js';

window.heard = [];
for (const type of ['pointerdown', 'touchstart', 'mousedown', 'click', 'keydown', 'securitypolicyviolation'])
  addEventListener(type, () => window.heard.push(type));
window.game = play(document.querySelector('canvas'));
