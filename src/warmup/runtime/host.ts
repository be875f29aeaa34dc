import { WARMUP_EVENT, type WarmupHost } from '../../capture/warmup-protocol.ts';

const NO_RECORDER: WarmupHost = { beneath: (install) => install(), unseen: (work) => work(), note() {} };

/** Hitchscope's recorder, where there is one. It is asked for each time, as it can come and go. */
export function findHost(): WarmupHost {
  const detail = { host: NO_RECORDER };
  globalThis.dispatchEvent?.(new CustomEvent(WARMUP_EVENT, { detail }));
  return detail.host;
}
