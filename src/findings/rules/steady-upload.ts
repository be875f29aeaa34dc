import { textureSummary } from '../../analysis/textures/names.ts';
import { ratesOf } from '../../analysis/textures/use.ts';
import { formatBytes } from '../../analysis/wording.ts';
import { formatName } from '../../capture/formats.ts';
import { engineFix } from '../engine-fixes.ts';
import { steadyRule } from '../steady-rule.ts';

/** A 256 × 256 picture. */
const NOTABLE_BYTES_PER_FRAME = 256 * 256 * 4;
/** Arrays such as bone matrices and light lists are how engines send data, and stay under a 512 × 512 picture. */
const NOTABLE_DATA_BYTES_PER_FRAME = 512 * 512 * 4;
/** Decoders hand over video as planes of one or two channels. */
const VIDEO_PLANE_FORMAT = /^(LUMINANCE|ALPHA|R8$|RG8$)/;

const SUBJECTS: Record<string, string> = {
  canvas: 'A canvas',
  image: 'An image',
  bitmap: 'A bitmap',
  data: 'An array of pixels',
};

export const steadyUpload = steadyRule({
  id: 'steady-upload',
  // A video has a new picture in every frame.
  applies: ({ texture, source, bytes, frames }) =>
    texture !== undefined &&
    Object.hasOwn(SUBJECTS, source) &&
    (source === 'data'
      ? bytes / frames >= NOTABLE_DATA_BYTES_PER_FRAME && !VIDEO_PLANE_FORMAT.test(formatName(texture))
      : bytes / frames >= NOTABLE_BYTES_PER_FRAME),
  title: ({ source }) => `${SUBJECTS[source]} is uploaded again in most frames`,
  detail: 'The whole picture is copied to the GPU each time, whether or not it has changed.',
  describe: ({ context, texture, bytes, calls, frames }) => {
    const bytesPerSecond = (ratesOf(context, null).uploadsPerSecond(texture!) * bytes) / calls;
    return `${textureSummary(texture!, bytes / frames)}: ${formatBytes(bytesPerSecond)} a second`;
  },
  fix: ({ context }) => engineFix('steadyUpload', context),
});
