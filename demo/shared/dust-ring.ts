import { BufferGeometry, Color, Float32BufferAttribute, Points, PointsMaterial } from 'three';
import { GOLDEN_ANGLE_RAD } from './spiral.ts';

const GRAIN_COUNT = 500;

/** Decoration that covers few pixels: a flat ring of coloured specks. */
export function createDustRing(innerRadius: number, outerRadius: number): Points {
  const positions: number[] = [];
  const colors: number[] = [];
  for (let index = 0; index < GRAIN_COUNT; index++) {
    const share = index / GRAIN_COUNT;
    const radius = innerRadius + (outerRadius - innerRadius) * share;
    const angleRad = index * GOLDEN_ANGLE_RAD;
    positions.push(Math.cos(angleRad) * radius, Math.sin(index) * 0.03, Math.sin(angleRad) * radius);
    colors.push(...new Color().setHSL(0.52 + share * 0.3, 0.8, 0.55 - share * 0.4).toArray());
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(colors, 3));
  return new Points(geometry, new PointsMaterial({ size: 2, sizeAttenuation: false, vertexColors: true }));
}
