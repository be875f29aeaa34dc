/**
 * Tells the frame clock of the page's requests for frames. A WebXR session has its own, at the headset's pace,
 * and the window's may stop while it runs. So from a session's first request until it ends or rests, the clock
 * follows that session alone.
 */
import { prototypesOf } from '../realm.ts';
import { DEBUGGER_PROBE_ID } from '../page-events.ts';
import type { Services } from './context.ts';
import { attempt, guarded, noteFault } from './faults.ts';
import type { FrameClock, FrameSource } from './frame-clock.ts';
import type { Method } from './patcher.ts';

interface XrSession extends EventTarget, FrameSource {
  visibilityState: string;
}

const SESSION_METHODS = ['requestAnimationFrame', 'cancelAnimationFrame'] as const;

/** `isFollowed` says whether the clock runs on this receiver's frames. */
function wrapCancel(
  { patcher }: Services,
  owner: object,
  clock: FrameClock,
  isFollowed: (receiver: unknown) => boolean,
): void {
  const wrap = (native: Method): Method =>
    ({
      wrapper(this: unknown, id: unknown): void {
        try {
          if (isFollowed(this) || id === DEBUGGER_PROBE_ID) {
            // Some pages cancel every id up to their latest.
            if (clock.isOwnRequest(id)) return;
            clock.notePageCancel(id);
          }
        } catch (error) {
          noteFault(error);
        }
        native.apply(this, arguments as never);
      },
    }).wrapper;
  patcher.patch(owner, 'cancelAnimationFrame', wrap);
}

function wrapRequest(
  { patcher }: Services,
  owner: object,
  clock: FrameClock,
  isFollowed: (receiver: unknown) => boolean,
): void {
  const wrap = (native: Method): Method =>
    ({
      wrapper(this: unknown): unknown {
        let isCounted = false;
        try {
          isCounted = isFollowed(this);
          if (isCounted) clock.beforePageRequest();
        } catch (error) {
          noteFault(error);
        }
        const id = native.apply(this, arguments as never);
        try {
          if (isCounted) clock.notePageRequest(id as number);
        } catch (error) {
          noteFault(error);
        }
        return id;
      },
    }).wrapper;
  patcher.patch(owner, 'requestAnimationFrame', wrap);
}

function watchSessions(services: Services, prototype: object, clock: FrameClock): void {
  const { patcher, signal } = services;
  /** Null once the session has ended. */
  const sources = new WeakMap<object, FrameSource | null>();

  function leave(session: XrSession): void {
    if (clock.session === sources.get(session)) clock.followSession(undefined);
  }

  function end(session: XrSession): void {
    leave(session);
    sources.set(session, null);
  }

  function meet(session: XrSession): void {
    sources.set(session, patcher.unwrapped(session, SESSION_METHODS));
    const onEnd = guarded<Event>(() => end(session));
    const onVisibility = guarded<Event>(() => session.visibilityState === 'hidden' && leave(session));
    session.addEventListener('end', onEnd, { signal });
    session.addEventListener('visibilitychange', onVisibility, { signal });
  }

  // Its frames stop at once, and the event comes later.
  patcher.intercept(prototype, 'end', (call, _args, session: XrSession) => {
    const ended = call();
    if (sources.has(session)) end(session);
    return ended;
  });
  wrapRequest(services, prototype, clock, (session) => {
    // Anything else makes the page's call throw.
    if (signal.aborted || !Object.prototype.isPrototypeOf.call(prototype, session as object)) return false;
    if (!sources.has(session as object)) attempt(() => meet(session as XrSession));
    const source = sources.get(session as object);
    if (source && (session as XrSession).visibilityState !== 'hidden') clock.followSession(source);
    return source === clock.session && Boolean(source);
  });
  wrapCancel(
    services,
    prototype,
    clock,
    (session) => clock.session !== undefined && sources.get(session as object) === clock.session,
  );
}

export function wrapFrameRequests(services: Services, clock: FrameClock): void {
  const isWindowFollowed = (): boolean => {
    if (clock.session) clock.leaveSilentSession();
    return clock.session === undefined;
  };
  wrapRequest(services, globalThis, clock, isWindowFollowed);
  wrapCancel(services, globalThis, clock, isWindowFollowed);
  for (const prototype of prototypesOf('XRSession')) watchSessions(services, prototype, clock);
}
