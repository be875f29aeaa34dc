/**
 * Notices calls that the profile's device would refuse. To fail one, an argument is swapped for an invalid
 * one, so that the browser raises the same error that the device would.
 */
import type { Refusal } from '../../capture/override-schema.ts';
import { forcedLimit, type LimitName } from '../../tiers/gl-limits.ts';
import type { DeviceProfile } from '../../tiers/profiles.ts';
import type { Gl } from '../recorder/context.ts';
import type { Patcher } from '../recorder/patcher.ts';
import { apiOf, interceptGl } from './gl-hooks.ts';

/** Notes the refusal, and says whether the call is to fail. */
export type Refuse = (gl: Gl, refusal: Refusal) => boolean;

const TEXTURE_2D = 0x0de1;
const TEXTURE_2D_ARRAY = 0x8c1a;
const TEXTURE0 = 0x84c0;
const TOO_MANY = 0xffff;

type Demand = [limit: LimitName, used: number];

interface Check {
  demands(args: unknown[]): Demand[];
  /** The argument that fails the call, and its place. */
  spoiler: [index: number, value: unknown];
}

function sourceSide(source: unknown): number {
  const sizes = Object(source) as Record<string, number | undefined>;
  const side = (name: 'Width' | 'Height'): number =>
    sizes[`natural${name}`] ??
    sizes[`video${name}`] ??
    sizes[`display${name}`] ??
    sizes[name.toLowerCase()] ??
    0;
  return Math.max(side('Width'), side('Height'));
}

/** A mipmap level may be only as large as its share of the limit. */
function sideAt(args: unknown[], widthIndex: number, level: unknown = 0): number {
  return Math.max(Number(args[widthIndex]), Number(args[widthIndex + 1])) * 2 ** Number(level);
}

function image(target: unknown, side: number): Demand[] {
  return [[target === TEXTURE_2D ? 'MAX_TEXTURE_SIZE' : 'MAX_CUBE_MAP_TEXTURE_SIZE', side]];
}

function volume(args: unknown[], level: unknown = 0): Demand[] {
  const [side, depth] = [sideAt(args, 3, level), Number(args[5])];
  if (args[0] !== TEXTURE_2D_ARRAY)
    return [['MAX_3D_TEXTURE_SIZE', Math.max(side, depth * 2 ** Number(level))]];
  return [
    ['MAX_TEXTURE_SIZE', side],
    ['MAX_ARRAY_TEXTURE_LAYERS', depth],
  ];
}

const SOURCE_OVERLOAD_LENGTH = 6;

const CHECKS: [methods: string, check: Check][] = [
  [
    'texImage2D',
    {
      demands: (args) =>
        image(
          args[0],
          args.length === SOURCE_OVERLOAD_LENGTH
            ? sourceSide(args[5]) * 2 ** Number(args[1])
            : sideAt(args, 3, args[1]),
        ),
      spoiler: [1, -1],
    },
  ],
  ['compressedTexImage2D', { demands: (args) => image(args[0], sideAt(args, 3, args[1])), spoiler: [1, -1] }],
  ['copyTexImage2D', { demands: (args) => image(args[0], sideAt(args, 5, args[1])), spoiler: [1, -1] }],
  ['texStorage2D', { demands: (args) => image(args[0], sideAt(args, 3)), spoiler: [3, -1] }],
  ['texImage3D compressedTexImage3D', { demands: (args) => volume(args, args[1]), spoiler: [1, -1] }],
  ['texStorage3D', { demands: volume, spoiler: [3, -1] }],
  [
    'renderbufferStorage',
    { demands: (args) => [['MAX_RENDERBUFFER_SIZE', sideAt(args, 2)]], spoiler: [2, -1] },
  ],
  [
    'renderbufferStorageMultisample',
    { demands: (args) => [['MAX_RENDERBUFFER_SIZE', sideAt(args, 3)]], spoiler: [3, -1] },
  ],
  [
    'renderbufferStorageMultisample',
    { demands: (args) => [['MAX_SAMPLES', Number(args[1])]], spoiler: [1, TOO_MANY] },
  ],
  [
    'activeTexture',
    {
      demands: ([unit]) => [['MAX_COMBINED_TEXTURE_IMAGE_UNITS', Number(unit) - TEXTURE0 + 1]],
      spoiler: [0, 0],
    },
  ],
  [
    'enableVertexAttribArray',
    { demands: ([index]) => [['MAX_VERTEX_ATTRIBS', Number(index) + 1]], spoiler: [0, TOO_MANY] },
  ],
  [
    'drawBuffers',
    {
      demands: ([buffers]) => [['MAX_DRAW_BUFFERS', Number((Object(buffers) as unknown[]).length)]],
      spoiler: [0, Array.from({ length: 64 }, () => 0)],
    },
  ],
];

export function watchLimits(patcher: Patcher, { limits }: DeviceProfile, refuse: Refuse): void {
  for (const [methods, { demands, spoiler }] of limits ? CHECKS : []) {
    interceptGl(patcher, methods, (call, args, gl, method) => {
      for (const [limit, used] of demands(args)) {
        const allowed = forcedLimit(limits, limit, apiOf(gl));
        if (used > allowed && used < Infinity && refuse(gl, { method, limit, used, allowed }))
          args[spoiler[0]] = spoiler[1];
      }
      return call(...args);
    });
  }
}
