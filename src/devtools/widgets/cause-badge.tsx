import type { JSX } from 'preact';
import type { Cause } from '../../analysis/hitch.ts';
import { CAUSE_LABELS } from '../../analysis/wording.ts';

/** The letters tell causes apart without colour. Script has the S, so sync has the W of waiting. */
const CAUSES: Record<Cause, { letter: string; meaning: string }> = {
  compile: { letter: 'C', meaning: 'a shader was being built for a new material or effect' },
  upload: { letter: 'U', meaning: 'a texture or buffer was being sent to the GPU' },
  sync: { letter: 'W', meaning: 'script was waiting for an answer from the GPU' },
  resize: { letter: 'R', meaning: 'the canvas or a render target was changing size' },
  script: { letter: 'S', meaning: 'the page’s own code ran long' },
  gpu: { letter: 'G', meaning: 'the GPU had far more to draw than usual' },
  unknown: { letter: '?', meaning: 'nothing that was recorded explains it' },
};

export function causeMeaning(cause: Cause): string {
  return `${CAUSE_LABELS[cause]}: ${CAUSES[cause].meaning}`;
}

export function CauseBadge({ cause }: { cause: Cause }): JSX.Element {
  return (
    <span
      class="cause-badge"
      data-cause={cause}
      data-letter={CAUSES[cause].letter}
      role="img"
      aria-label={CAUSE_LABELS[cause]}
    />
  );
}
