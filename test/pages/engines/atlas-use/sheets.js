/** A sheet in one colour. The tests know each by its width. */
export function paintSheet(width, height) {
  const sheet = Object.assign(document.createElement('canvas'), { width, height });
  const context = sheet.getContext('2d', { willReadFrequently: true });
  context.fillStyle = `hsl(${width} 80% 55%)`;
  context.fillRect(0, 0, width, height);
  return sheet;
}

/** For each sheet's size, the frames that the sprite scenes draw: x, y, width, height. */
export const SHEETS = [
  // 300 padded frames, the usual shape of a packed sheet: 25.7%.
  {
    size: [1024, 1024],
    frames: Array.from({ length: 300 }, (_, index) => [
      (index % 32) * 32 + 1,
      Math.floor(index / 32) * 32 + 1,
      30,
      30,
    ]),
  },
  // Two that overlap: 37.5%.
  {
    size: [512, 256],
    frames: [
      [0, 0, 256, 128],
      [128, 0, 256, 128],
    ],
  },
  // 25%.
  { size: [40, 20], frames: [[10, 0, 10, 20]] },
];
