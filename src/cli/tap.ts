import { readFile } from 'node:fs/promises';
import type { CDPSession, Page } from 'puppeteer-core';
import { INJECTED_RECORDER_URL } from '../capture/stack-frames.ts';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import type { OverrideRequest } from '../content/override/request.ts';
import {
  BATCH_BINDING,
  commandExpression,
  dispatchRequest,
  INSPECTOR_EVENT,
  OVERRIDE_EVENT,
} from '../content/page-events.ts';
import type { Override } from '../tiers/override.ts';
import { distPath } from './dist.ts';
import { headerForcer } from './override.ts';

export interface Tap {
  session: CDPSession;
  askInspector(request: InspectorRequest): Promise<void>;
  /** Stops the recorder in every frame, and resolves once their last batches are in. */
  stop(): Promise<void>;
}

function readSource(fileName: string): Promise<string> {
  return readFile(distPath(`recorder/${fileName}`), 'utf8');
}

/** A script, and the call that hands it its request. */
async function withRequest(
  fileName: string,
  eventName: string,
  request: InspectorRequest | OverrideRequest,
): Promise<string> {
  const args = `${JSON.stringify(eventName)}, ${JSON.stringify(JSON.stringify(request))}`;
  return `${await readSource(fileName)}\n;(${String(dispatchRequest)})(${args});`;
}

/**
 * Runs the recorder before the first script of every frame that the page loads from now on. Puppeteer's own
 * `exposeFunction` would leave globals for the page to see, so this attaches to each frame's process itself.
 */
export async function tapPage(
  page: Page,
  onBatch: (batchJson: string) => void,
  warmupScript?: string,
  override?: Override,
): Promise<Tap> {
  const forcing = override
    ? await withRequest('override.js', OVERRIDE_EVENT, { override, isRepeatedOnLoad: true })
    : '';
  const source = `${forcing}\n${await readSource('injected.js')}\n//# sourceURL=${INJECTED_RECORDER_URL}`;
  const forceHeaders = override?.profile && (await headerForcer(page.browser(), override.profile));
  const sessions = new Set<CDPSession>();

  async function attach(session: CDPSession): Promise<void> {
    sessions.add(session);
    session.on('Runtime.bindingCalled', ({ name, payload }) => {
      if (name === BATCH_BINDING) onBatch(payload);
    });
    session.on('Target.attachedToTarget', ({ sessionId }) => {
      const child = session.connection()?.session(sessionId);
      // A frame can be removed while we attach to it.
      if (child) attach(child).catch(() => sessions.delete(child));
    });
    await Promise.all([
      session.send('Page.enable'),
      session.send('Runtime.enable'),
      session.send('Runtime.addBinding', { name: BATCH_BINDING }),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source }),
      warmupScript && session.send('Page.addScriptToEvaluateOnNewDocument', { source: warmupScript }),
      forceHeaders?.(session),
      session.send('Target.setAutoAttach', {
        autoAttach: true,
        waitForDebuggerOnStart: true,
        flatten: true,
        filter: [{ type: 'iframe' }],
      }),
      session.send('Runtime.runIfWaitingForDebugger'),
    ]);
  }

  const session = await page.createCDPSession();
  await attach(session);
  return {
    session,
    async askInspector(request) {
      const script = await withRequest('inspector.js', INSPECTOR_EVENT, request);
      await Promise.allSettled(
        page.frames().map((frame) => frame.evaluate(`${script}\n//# sourceURL=${INJECTED_RECORDER_URL}`)),
      );
    },
    async stop() {
      await Promise.allSettled(page.frames().map((frame) => frame.evaluate(commandExpression('stop'))));
      // A session keeps its messages in order, so its reply comes after its last batch.
      await Promise.allSettled(
        [...sessions].map((each) => each.send('Runtime.evaluate', { expression: '0' })),
      );
    },
  };
}
