import {
  BoxGeometry,
  Color,
  InstancedMesh,
  LinearSRGBColorSpace,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
} from 'three';

const COLUMNS_PER_SIDE = 9;
const COLUMN_COUNT = COLUMNS_PER_SIDE ** 2;
const SPACING = 0.46;
const PICKED_COLOR = new Color(0xffb347);

export interface Columns {
  visible: InstancedMesh;
  /** The same columns, each with its id (from 1) in the red channel. */
  idColored: InstancedMesh;
  animate: (timeSeconds: number) => void;
  highlight: (ids: ReadonlySet<number>) => void;
}

/** A rippling field of columns to pick from. */
export function createColumns(): Columns {
  const geometry = new BoxGeometry(0.2, 1, 0.2);
  const visible = new InstancedMesh(geometry, new MeshLambertMaterial(), COLUMN_COUNT);
  const idColored = new InstancedMesh(geometry, new MeshBasicMaterial(), COLUMN_COUNT);
  idColored.instanceMatrix = visible.instanceMatrix;
  const color = new Color();
  const matrix = new Matrix4();

  function animate(timeSeconds: number): void {
    for (let index = 0; index < COLUMN_COUNT; index++) {
      const x = ((index % COLUMNS_PER_SIDE) - (COLUMNS_PER_SIDE - 1) / 2) * SPACING;
      const z = (Math.floor(index / COLUMNS_PER_SIDE) - (COLUMNS_PER_SIDE - 1) / 2) * SPACING;
      const height = 0.4 + 0.25 * Math.sin(Math.hypot(x, z) * 2.2 - timeSeconds * 3);
      visible.setMatrixAt(index, matrix.makeScale(1, height, 1).setPosition(x, height / 2, z));
    }
    visible.instanceMatrix.needsUpdate = true;
  }

  function highlight(ids: ReadonlySet<number>): void {
    for (let index = 0; index < COLUMN_COUNT; index++) {
      color.setHSL(0.55 + (0.2 * index) / COLUMN_COUNT, 0.8, 0.4);
      visible.setColorAt(index, ids.has(index + 1) ? PICKED_COLOR : color);
    }
    if (visible.instanceColor) visible.instanceColor.needsUpdate = true;
  }

  for (let index = 0; index < COLUMN_COUNT; index++) {
    idColored.setColorAt(index, color.setRGB((index + 1) / 255, 0, 0, LinearSRGBColorSpace));
  }
  animate(0);
  highlight(new Set());
  return { visible, idColored, animate, highlight };
}
