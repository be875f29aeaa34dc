import { hitchRule } from '../hitch-rule.ts';

export const resizeHitches = hitchRule({
  id: 'resize-hitches',
  cause: 'resize',
  from: 'resizing the canvas or its render targets',
  detail: 'Each change of size throws the old buffers away, and makes and clears new ones.',
  fix: () =>
    'Resize once, after the window or the quality setting has settled. To scale resolution during play, keep the targets at full size and draw into a smaller viewport.',
});
