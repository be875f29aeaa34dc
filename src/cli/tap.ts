import { readFile } from 'node:fs/promises';
import type { CDPSession, Page } from 'puppeteer-core';
import { INJECTED_RECORDER_URL } from '../capture/stack-frames.ts';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import {
  BATCH_BINDING,
  commandExpression,
  dispatchRequest,
  INSPECTOR_EVENT,
} from '../content/page-events.ts';
import { distPath } from './dist.ts';

export interface Tap {
  session: CDPSession;
  askInspector(request: InspectorRequest): Promise<void>;
  /** Stops the recorder in every frame, and resolves once their last batches are in. */
  stop(): Promise<void>;
}

function readSource(fileName: string): Promise<string> {
  return readFile(distPath(`recorder/${fileName}`), 'utf8');
}

/**
 * Runs the recorder before the first script of every frame that the page loads from now on. Puppeteer's own
 * `exposeFunction` would leave globals for the page to see, so this attaches to each frame's process itself.
 */
export async function tapPage(
  page: Page,
  onBatch: (batchJson: string) => void,
  warmupScript?: string,
): Promise<Tap> {
  const source = `${await readSource('injected.js')}\n//# sourceURL=${INJECTED_RECORDER_URL}`;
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
      const inspector = await readSource('inspector.js');
      const call = `(${String(dispatchRequest)})(${JSON.stringify(INSPECTOR_EVENT)}, ${JSON.stringify(JSON.stringify(request))});`;
      await Promise.allSettled(
        page
          .frames()
          .map((frame) => frame.evaluate(`${inspector}\n;${call}\n//# sourceURL=${INJECTED_RECORDER_URL}`)),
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
