import {
  BoxGeometry,
  CanvasTexture,
  CylinderGeometry,
  DirectionalLight,
  HemisphereLight,
  IcosahedronGeometry,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  type Object3D,
  SRGBColorSpace,
  Vector3,
  Matrix4,
} from 'three';
import { fillPath, paint } from '../shared/art.ts';
import { isStill, mountDrawGallery } from '../shared/draw-gallery.ts';
import { GOLDEN_ANGLE_RAD } from '../shared/spiral.ts';
import { createThreeStage } from '../shared/three-stage.ts';

const CRATE_SIDE = 0.26;
const STACK_HEIGHTS = [3, 1, 4, 2, 5, 2, 3];
const ORBIT_RAD_PER_FRAME = 0.004;

function createWood(): MeshLambertMaterial {
  const map = new CanvasTexture(
    paint(32, 32, (brush) => {
      fillPath(brush, '#e0a860', 'M0 0h32v32H0Z');
      fillPath(brush, '#a8703a', 'M4 4h24v24H4Z');
      fillPath(brush, '#7c4e26', 'M4 11h24v1H4Z M4 20h24v1H4Z');
      fillPath(brush, '#e0a860', 'M4 25L25 4h3v3L7 28H4Z');
    }),
  );
  map.colorSpace = SRGBColorSpace;
  return new MeshLambertMaterial({ name: 'crate', map });
}

/** Stacks on a spiral, far enough apart that no two crates touch. */
function placeCrates(count: number): Matrix4[] {
  const placements: Matrix4[] = [];
  for (let stack = 0; placements.length < count; stack++) {
    const height = Math.min(STACK_HEIGHTS[stack % STACK_HEIGHTS.length]!, count - placements.length);
    const angleRad = stack * GOLDEN_ANGLE_RAD;
    for (let level = 0; level < height; level++) {
      const position = new Vector3().setFromCylindricalCoords(
        0.24 * Math.sqrt(stack + 10),
        angleRad,
        (level + 0.5) * CRATE_SIDE * 1.02,
      );
      placements.push(new Matrix4().makeRotationY(angleRad + level * 0.3).setPosition(position));
    }
  }
  return placements;
}

function createCrates(placements: Matrix4[], isInstanced: boolean): Object3D[] {
  const [geometry, material] = [new BoxGeometry(CRATE_SIDE, CRATE_SIDE, CRATE_SIDE), createWood()];
  if (isInstanced) {
    const crates = new InstancedMesh(geometry, material, placements.length);
    placements.forEach((placement, index) => crates.setMatrixAt(index, placement));
    return [crates];
  }
  return placements.map((placement) => {
    const crate = new Mesh(geometry, material);
    crate.applyMatrix4(placement);
    return crate;
  });
}

const gallery = mountDrawGallery('crates');
const { renderer, scene, camera } = createThreeStage(gallery.canvas, undefined, isStill);

const quay = new Mesh(
  new CylinderGeometry(3.7, 3.7, 0.2, 48).translate(0, -0.1, 0),
  new MeshLambertMaterial({ color: 0x46527e }),
);
const tower = new Mesh(
  new CylinderGeometry(0.16, 0.36, 2.2, 16).translate(0, 1.1, 0),
  new MeshPhongMaterial({ color: 0xe8ecff }),
);
const lamp = new Mesh(
  new IcosahedronGeometry(0.22, 1).translate(0, 2.38, 0),
  new MeshBasicMaterial({ color: 0xffe27a }),
);
const sun = new DirectionalLight(0xfff0dc, 2.4);
sun.position.set(3, 5, 2);
scene.add(quay, tower, lamp, sun, new HemisphereLight(0xb0c0ff, 0x202050, 1));
scene.add(...createCrates(placeCrates(gallery.count), gallery.mode === 'batched'));

gallery.play((frame) => {
  camera.position.setFromCylindricalCoords(8, frame * ORBIT_RAD_PER_FRAME, 5);
  camera.lookAt(0, 0.1, 0);
  renderer.render(scene, camera);
});
