import type { Page } from 'puppeteer-core';
import { BATCH_BINDING, commandExpression } from '../../content/page-events.ts';
import { messageOf } from '../../message-of.ts';
import { inspectorScript, named } from '../../tap/scripts.ts';
import { deviceHeaders, identityOf } from '../../tiers/identity.ts';
import type { Override } from '../../tiers/override.ts';
import type { DeviceProfile } from '../../tiers/profiles.ts';
import { readScript, recorderScript, type PageTap, workersAnswer } from '../tap.ts';
import { type Channel, contextIdOf, openChannel, send, withoutBrowserStack } from './bidi.ts';
import { firefoxPageSources } from './page-sources.ts';
import { tapWorkers } from './workers.ts';

/** Its `location` is the address that failed, so it would pass for the page. */
const IS_ERROR_PAGE = '/^about:\\w*(error|blocked)/.test(document.documentURI)';

/** Makes the tab's requests agree with the profile, or with the real device again. */
async function forceHeaders(page: Page, profile: DeviceProfile | undefined): Promise<void> {
  const identity = profile?.system && identityOf(profile.system, await page.browser().userAgent());
  await page.setUserAgent({ userAgent: identity?.userAgent });
  const headers = Object.entries(profile ? deviceHeaders(profile) : {}).filter(([, value]) => value !== null);
  await page.setExtraHTTPHeaders(Object.fromEntries(headers) as Record<string, string>);
}

/** Puppeteer's `evaluateOnNewDocument` takes no channel, and its `exposeFunction` leaves globals for the page to see. */
function preload(page: Page, body: string, channel: Channel): Promise<{ script: string }> {
  return send(page.browser(), 'script.addPreloadScript', {
    functionDeclaration: `function () {\nif (${IS_ERROR_PAGE}) return;\n${body}\n}`,
    arguments: [channel],
    contexts: [contextIdOf(page)],
  });
}

/** Runs the recorder before the first script of every frame and worker that the page starts from now on. */
export async function tapFirefoxPage(
  page: Page,
  onBatch: (batchJson: string) => void,
  warmupScript?: string,
  override?: Override,
): Promise<PageTap> {
  const lifetime = new AbortController();
  const source = named(await recorderScript(override), warmupScript ?? '');
  const channel = openChannel(page.browser(), onBatch, lifetime.signal);
  const preloaded = await preload(page, `globalThis.${BATCH_BINDING} = arguments[0];\n${source}`, channel);
  if (override?.profile) await forceHeaders(page, override.profile);
  const workers = await tapWorkers(page, source, onBatch, lifetime.signal).catch((error: unknown) => {
    console.error(
      'Workers are not recorded, and stacks are not mapped: Firefox must be started with ' +
        `--remote-allow-system-access. It said: ${withoutBrowserStack(messageOf(error))}`,
    );
  });

  /** Each realm's answer comes after the batches that it caused. */
  async function evaluateEverywhere(script: string): Promise<void> {
    await Promise.allSettled([
      ...page.frames().map((frame) => frame.evaluate(script)),
      workers && workersAnswer(workers.evaluate(script)),
    ]);
  }

  return {
    sources: firefoxPageSources(page),
    askInspector: async (request) => evaluateEverywhere(await inspectorScript(readScript, request)),
    stop: () => evaluateEverywhere(commandExpression('stop')),
    async detach() {
      lifetime.abort();
      // The page or the browser may have closed.
      await Promise.allSettled([
        send(page.browser(), 'script.removePreloadScript', preloaded),
        workers?.stop(),
        override?.profile && forceHeaders(page, undefined),
      ]);
    },
  };
}
