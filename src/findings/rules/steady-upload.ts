import { fileName } from '../../analysis/call-site.ts';
import { formatBytes } from '../../analysis/wording.ts';
import { engineFix } from '../engine-fixes.ts';
import { steadyRule } from '../steady-rule.ts';

/** A 256 × 256 picture. Smaller uploads, and arrays such as bone matrices, are how engines send data. */
const NOTABLE_BYTES_PER_FRAME = 256 * 256 * 4;

export const steadyUpload = steadyRule({
  id: 'steady-upload',
  // A video has a new picture in every frame.
  applies: ({ texture, source, bytes, frames }) =>
    texture !== undefined &&
    ['canvas', 'image', 'bitmap'].includes(source) &&
    bytes / frames >= NOTABLE_BYTES_PER_FRAME,
  title: ({ source }) => `${source === 'image' ? 'An' : 'A'} ${source} is uploaded again in most frames`,
  detail: 'The whole picture is copied to the GPU each time, whether or not it has changed.',
  describe: ({ texture, url, source, bytes, frames }) =>
    `${url ? fileName(url) : source}, ${texture?.width} × ${texture?.height}: ${formatBytes(bytes / frames)}`,
  fix: ({ context }) => engineFix('steadyUpload', context),
});
