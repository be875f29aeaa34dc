/** The recorder without the extension. scripts/parts/standalone.js wraps this in the module and the script. */
import { Journal } from '../content/recorder/journal.ts';
import { prototypesOf } from '../content/realm.ts';
import { CORNERS, showControl } from './control.ts';
import { ownFrameRemover } from './own-frames.ts';
import { PageRecording } from './page-recording.ts';
import type { RecordingOptions, StartRecording } from './types.ts';

function checkOptions({ control, maxMegabytes }: RecordingOptions): void {
  if (control !== undefined && control !== false && !CORNERS.includes(control))
    throw new TypeError(`Hitchscope: control must be false or one of ${CORNERS.join(', ')}.`);
  if (maxMegabytes !== undefined && !(maxMegabytes > 0))
    throw new TypeError('Hitchscope: maxMegabytes must be a number above 0.');
}

/** Takes the stacks that own-frames.ts describes. */
export function createStart(boundStacks: readonly unknown[]): StartRecording {
  Journal.withoutOwnFrames = ownFrameRemover(boundStacks);
  let latest: PageRecording | undefined;
  return (options = {}) => {
    checkOptions(options);
    if (latest?.state === 'recording') return latest;
    if (
      prototypesOf('WebGLRenderingContext', 'WebGL2RenderingContext', 'CanvasRenderingContext2D').length === 0
    )
      throw new Error(
        'Hitchscope: there is nothing to record, as WebGLRenderingContext is not a global here.',
      );
    latest?.stop();
    latest = new PageRecording(options);
    showControl(latest, options);
    return latest;
  };
}
