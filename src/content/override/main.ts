/**
 * The tier override's script, in the page's world. It is registered only while some tab has an override, and
 * then runs before the recorder. As with arming, a header is only a hint, which the background must confirm.
 */
import type { Override } from '../../tiers/override.ts';
import { TIERS } from '../../tiers/policies/policy.ts';
import { type ForcedTier, TIER_CHANGE_EVENT, TIER_QUESTION_EVENT } from '../../tiers/tier-hook.ts';
import {
  handOverAtPageHide,
  hintedMetric,
  mayBeHandedOver,
  mayLackHeaders,
  takeHandover,
  unlessConfirmed,
} from '../arming-hint.ts';
import {
  answerScripts,
  askScript,
  dispatchRequest,
  OVERRIDE_EVENT,
  OVERRIDE_METRIC,
} from '../page-events.ts';
import { realm } from '../realm.ts';
import { Forcing } from './forcing.ts';
import { isEmpty, type OverrideRequest } from './request.ts';

const HANDOVER_KEY = 'hitchscope:override';
/** A frame with no response of its own asks its parent. */
const QUESTION_EVENT = 'hitchscope:which-override';

let current: Override = {};
let forNextLoad: Override = {};
let forcing: Forcing | undefined;
let handover: AbortController | undefined;
let isConfirmed = false;

function tierOf({ live, profile }: Override): ForcedTier {
  return live?.tier ?? TIERS.find((tier) => tier === profile?.name) ?? null;
}

function apply(override: Override, isWorkerRunning?: boolean): void {
  const previous = current;
  if (JSON.stringify(override) === JSON.stringify(previous)) return;
  current = override;
  if (isEmpty(override) || JSON.stringify(override.profile) !== JSON.stringify(previous.profile)) {
    forcing?.stop();
    forcing = undefined;
  }
  if (!isEmpty(override)) (forcing ??= new Forcing(override.profile, isWorkerRunning)).update(override)?.();
  if (tierOf(override) !== tierOf(previous)) performance.dispatchEvent(new Event(TIER_CHANGE_EVENT));
}

function keepForNextLoad(override: Override): void {
  forNextLoad = override;
  if (isEmpty(override)) {
    handover?.abort();
    handover = undefined;
  } else if (!handover) {
    handover = new AbortController();
    handOverAtPageHide(handover.signal, HANDOVER_KEY, () => JSON.stringify(forNextLoad));
  }
}

function onRequest(event: Event): void {
  event.preventDefault();
  const request = JSON.parse((event as CustomEvent<string>).detail) as OverrideRequest | null;
  if (!request) return;
  isConfirmed = true;
  if (!request.isRepeatedOnLoad) keepForNextLoad(request.override);
  if (!request.isForNextLoad) apply(request.override, request.isWorkerRunning);
}

function hintedJson(): string | undefined {
  const handedOver = mayBeHandedOver() && window === window.top ? takeHandover(HANDOVER_KEY) : undefined;
  const header = hintedMetric(OVERRIDE_METRIC);
  if (header || handedOver) return header ? decodeURIComponent(header) : handedOver;
  return mayLackHeaders() && window.parent !== window
    ? askScript(QUESTION_EVENT, 'json', window.parent.performance)
    : undefined;
}

function followHint(): void {
  try {
    const json = hintedJson();
    if (!json) return;
    unlessConfirmed(
      setTimeout.bind(window),
      () => isConfirmed,
      () => apply({}),
    );
    apply(Object(JSON.parse(json)) as Override);
  } catch {
    // A parent of another origin, or a hint that is not ours.
  }
}

// A second copy stays idle.
if (!dispatchRequest(OVERRIDE_EVENT, 'null')) {
  performance.addEventListener(OVERRIDE_EVENT, onRequest);
  answerScripts(QUESTION_EVENT, 'json', () => JSON.stringify(current));
  answerScripts(TIER_QUESTION_EVENT, 'tier', () => tierOf(current));
  if (realm() !== 'worker') followHint();
}
