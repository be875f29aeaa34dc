import type { Recorder } from '../../recorder/recorder.ts';
import type { ProbeHost } from '../probe.ts';
import type { RequestOf } from '../requests.ts';

/** Runs after an inspection's frames, and before its result is sent. */
export async function sendPictures(_recorder: Recorder, _host: ProbeHost): Promise<void> {}

export async function sendFullPictures(
  _recorder: Recorder,
  _request: RequestOf<'readPictures'>,
): Promise<void> {}
