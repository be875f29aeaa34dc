import { engineFix } from '../engine-fixes.ts';
import { hitchRule } from '../hitch-rule.ts';

const GEOMETRY_FIX =
  'Draw large meshes once while loading, which uploads them, or add them in parts over several frames.';

export const uploadHitches = hitchRule({
  id: 'upload-hitches',
  cause: 'upload',
  from: 'large uploads during play',
  detail:
    'Images and meshes are often decoded and copied to the GPU when they are first drawn, not when they are downloaded.',
  fix: ({ context }, worst) =>
    worst.shares[0]?.method?.startsWith('buffer') ? GEOMETRY_FIX : engineFix('upload', context),
});
