import * as Phaser from 'phaser';
import { canvas } from '../../harness.js';
import { paintSheet, SHEETS } from '../sheets.js';

function create() {
  for (const { size, frames } of SHEETS) {
    const texture = this.textures.addImage(size.join(), paintSheet(...size));
    for (const [index, frame] of frames.entries()) {
      texture.add(index, 0, ...frame);
      this.add.image(index % 200, size[0] / 10, texture.key, index).setScale(0.05);
    }
  }
}

const { width, height } = canvas;
const scene = { create, update: () => window.sceneFrame++ };
window.game = new Phaser.Game({
  type: Phaser.WEBGL,
  canvas,
  width,
  height,
  banner: false,
  audio: { noAudio: true },
  scene,
});
