import type { Recorder } from '../../recorder/recorder.ts';
import type { RequestOf } from '../requests.ts';

export function highlight(_recorder: Recorder, _request: RequestOf<'highlight'>): void {}
