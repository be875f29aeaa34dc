import type { Capture } from '../../src/capture/capture.ts';

/** The errors that the recorder caught in its own code. */
export function faultsOf({ documents }: Capture): string[] {
  return documents.flatMap(({ notes }) =>
    notes.filter(({ kind }) => kind === 'recorderFault').map(({ text }) => text),
  );
}
