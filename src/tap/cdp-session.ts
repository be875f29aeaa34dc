/** What is needed of a Chrome DevTools Protocol session. Puppeteer, Playwright and `chrome.debugger` each give one. */
export interface CdpSession {
  send<Result = unknown>(method: string, params?: object): Promise<Result>;
  on<Params>(event: string, listener: (params: Params) => void): void;
  /** Whether children share this connection, or are reached through `Target.sendMessageToTarget`. */
  readonly isFlat: boolean;
  /** The session that `Target.attachedToTarget` has just announced. */
  child(sessionId: string): CdpSession | undefined;
}

interface Attachment {
  sessionId: string;
  targetInfo: { type: string };
  waitingForDebugger: boolean;
}

export interface Child {
  session: CdpSession;
  type: 'iframe' | 'worker';
  /** It was there before we attached. */
  isRunning: boolean;
  /** Aborted when it has gone. */
  lifetime: AbortSignal;
}

/**
 * Hands `prepare` every worker and out-of-process frame below a target, at any depth. A new one is held
 * before its first script until that is through, and is let go whatever happens.
 */
export async function followChildren(
  parent: CdpSession,
  prepare: (child: Child) => Promise<unknown>,
  parentLifetime?: AbortSignal,
): Promise<void> {
  const lifetimes = new Map<string, AbortController>();
  parentLifetime?.addEventListener('abort', () => lifetimes.forEach((lifetime) => lifetime.abort()));
  parent.on<Attachment>('Target.attachedToTarget', ({ sessionId, targetInfo, waitingForDebugger }) => {
    const session = parent.child(sessionId);
    if (!session) return;
    const lifetime = new AbortController();
    lifetimes.set(sessionId, lifetime);
    const type = targetInfo.type === 'worker' ? 'worker' : 'iframe';
    const child: Child = { session, type, isRunning: !waitingForDebugger, lifetime: lifetime.signal };
    const preparation = Promise.allSettled([
      prepare(child),
      followChildren(session, prepare, lifetime.signal),
    ]);
    // A held frame answers nothing until it is let go, but takes its messages in order.
    void (type === 'worker' ? preparation : Promise.resolve())
      .then(() => session.send('Runtime.runIfWaitingForDebugger'))
      // It can go away meanwhile.
      .catch(() => {});
  });
  parent.on<{ sessionId: string }>('Target.detachedFromTarget', ({ sessionId }) => {
    lifetimes.get(sessionId)?.abort();
    lifetimes.delete(sessionId);
  });
  await parent.send('Target.setAutoAttach', {
    autoAttach: true,
    waitForDebuggerOnStart: true,
    flatten: parent.isFlat,
    filter: [{ type: 'iframe' }, { type: 'worker' }],
  });
}

/** Resolves to the value, or to undefined if the target has gone. */
export async function evaluate(
  session: CdpSession,
  expression: string,
  contextId?: number,
): Promise<unknown> {
  const params = { expression, contextId, awaitPromise: true, returnByValue: true, silent: true };
  return session.send<{ result: { value?: unknown } }>('Runtime.evaluate', params).then(
    ({ result }) => result.value,
    () => undefined,
  );
}
