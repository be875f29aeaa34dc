import { mountDrawGallery } from '../shared/draw-gallery.ts';
import { playSprites } from '../shared/sprites/play.ts';
import { crossingSprite, type Sprite } from '../shared/sprites/sprite.ts';
import { paintBalloon, paintCloud } from './flyers.ts';
import { paintTiles, TILE_HEIGHT_PX, TILE_WIDTH_PX } from './tiles.ts';

const MAP = [
  '~~~~-------~~~~~---~',
  '~~---.....---~~--.--',
  '~--...,TT,..----.,.-',
  '~-..,TTAAAT,...--.--',
  '--.,,TAAAATT,H..---~',
  '-..,H,TTAT,,H,,.--~~',
  '--..,,H,T,,,,TT..-~~',
  '~--...,,,...,T..--~~',
  '~~---.....-....--~~~',
  '~~~~------------~~~~',
];

const gallery = mountDrawGallery('tile-map');
const tileArt = paintTiles();
const tiles = MAP.flatMap((line, row) =>
  line.split('').map((symbol, column): Sprite => ({
    art: tileArt[symbol]!,
    xPx: column * TILE_WIDTH_PX,
    yPx: row * TILE_HEIGHT_PX,
    alpha: 1,
  })),
);

const [redBalloon, violetBalloon, cloud] = [paintBalloon('#f0483e'), paintBalloon('#8a55e0'), paintCloud()];
const flyers = [
  crossingSprite(redBalloon, 1, { startXPx: 30, laneYPx: 60, pxPerFrame: 1, swayPx: 10 }),
  crossingSprite(violetBalloon, 1, { startXPx: 250, laneYPx: 190, pxPerFrame: 1, swayPx: 14 }),
  crossingSprite(cloud, 0.85, { startXPx: 260, laneYPx: 66, pxPerFrame: -1, swayPx: 0 }),
  crossingSprite(cloud, 0.7, { startXPx: 540, laneYPx: 30, pxPerFrame: -1, swayPx: 0 }),
  crossingSprite(cloud, 0.8, { startXPx: 330, laneYPx: 236, pxPerFrame: -1, swayPx: 0 }),
];

playSprites(gallery, { backgroundRgb: [36, 104, 176], staticLayer: tiles, movingLayer: flyers });
