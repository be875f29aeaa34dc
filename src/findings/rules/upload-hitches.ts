import { engineOf, isClosed } from '../../analysis/engines.ts';
import { engineFix } from '../engine-fixes.ts';
import { hitchRule } from '../hitch-rule.ts';

const GEOMETRY_FIX =
  'Draw large meshes once while loading, which uploads them, or add them in parts over several frames.';
const TARGET_FIX = 'Show each effect once while loading, at its full size, which makes its render targets.';

export const uploadHitches = hitchRule({
  id: 'upload-hitches',
  cause: 'upload',
  from: 'large uploads during play',
  detail:
    'Images and meshes are often decoded and copied to the GPU when they are first drawn, not when they are downloaded.',
  fix({ context }, { shares: [share] }) {
    if (share?.method?.startsWith('renderbuffer')) return TARGET_FIX;
    return share?.method?.startsWith('buffer') && !isClosed(engineOf(context))
      ? GEOMETRY_FIX
      : engineFix('upload', context);
  },
});
