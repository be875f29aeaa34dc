/** Loaded beside a running recorder for one capture. Once that has been fetched, nothing refers to this script. */
import { RECORDER_EVENT } from '../../content/page-events.ts';
import type { Recorder } from '../../content/recorder/recorder.ts';
import { messageOf } from '../../message-of.ts';
import { splitCapture } from '../capture-parts.ts';
import { SPECTOR_EVENT, type SpectorExchange, type SpectorReply, type SpectorRequest } from '../protocol.ts';
import { FrameCapture } from './frame-capture.ts';

/** Counted in separate timers, so that a capture which blocks for long doesn't use them up. */
const UNPOLLED_CHECKS = 50;
const CHECK_MS = 100;

function serve(recorder: Recorder): void {
  const { contexts, platform } = recorder;
  const lifetime = new AbortController();
  let frame: FrameCapture | undefined;
  let parts: Generator<string, void> | undefined;
  let checksLeft = UNPOLLED_CHECKS;

  function close(): void {
    lifetime.abort();
    frame?.end({ reason: 'It was cancelled.' });
    frame?.resumePacing?.();
  }

  function check(): void {
    if (lifetime.signal.aborted) return;
    frame?.endIfDisplaced();
    if (checksLeft-- > 0) platform.setTimeout(check, CHECK_MS);
    else close();
  }

  function answer(request: SpectorRequest): SpectorReply {
    if (request.type === 'cancel') return { type: 'failed', reason: 'It was cancelled.' };
    if (request.type === 'start' && !contexts.watcher)
      frame = new FrameCapture(recorder, request.contextId, request.withPictures);
    if (!frame) return { type: 'failed', reason: 'An inspection is under way. Try again when it has ended.' };
    const { outcome } = frame;
    if (!outcome) return { type: 'waiting' };
    if ('reason' in outcome) return { type: 'failed', reason: outcome.reason };
    const part = (parts ??= splitCapture(outcome.capture)).next();
    if (!part.done) return { type: 'part', json: part.value };
    return { type: 'done', callCount: outcome.callCount, commandCount: outcome.capture.commands.length };
  }

  function onRequest(event: Event): void {
    const exchange = (event as CustomEvent<SpectorExchange>).detail;
    // A new capture has a new copy of this script, which hears the request next.
    if (exchange.request.type === 'start' && frame) return close();
    checksLeft = UNPOLLED_CHECKS;
    try {
      exchange.reply = answer(exchange.request);
    } catch (error) {
      exchange.reply = { type: 'failed', reason: messageOf(error) };
    }
    if (exchange.reply.type === 'done' || exchange.reply.type === 'failed') close();
  }

  performance.addEventListener(SPECTOR_EVENT, onRequest, { signal: lifetime.signal });
  recorder.signal.addEventListener('abort', close, { signal: lifetime.signal });
  check();
}

const detail: { recorder?: Recorder } = {};
performance.dispatchEvent(new CustomEvent(RECORDER_EVENT, { detail }));
if (detail.recorder) serve(detail.recorder);
