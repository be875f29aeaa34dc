import { callSite } from '../../analysis/call-site.ts';
import { recordedFacts } from '../../analysis/device/facts.ts';
import { gpuSignals, limitRows, staticSignals } from '../../analysis/device/signals.ts';
import { appControllerOf } from '../../tiers/app-controller.ts';
import { startingTier } from '../../tiers/starting-tier.ts';
import { DEFAULT_TIER_TABLE } from '../../tiers/tiers.ts';
import { type Check, fail, failedBy, notApplicable, pass, someOf } from './check.ts';

/** Pages read these for layout and input, and they say nothing of what the device can draw. */
const NO_CAPABILITIES = new Set(['pixelRatio', 'userAgent', 'touchPoints']);

/** The window is measured once, before scroll bars and a phone's address bar have settled. */
const SIZE_TOLERANCE = 1.25;

export const capabilitiesDetected: Check = {
  id: 'capabilities-detected',
  title: 'Capabilities are detected',
  judge(facts) {
    const refused = failedBy(facts, 'refused-calls');
    if (refused) return refused;
    const { main } = facts;
    const { device, isAttachedLate, realm } = main.document;
    const read = [...staticSignals(main.document), ...gpuSignals(main), ...limitRows(main)].filter(
      ({ id }) => device.reads.has(id) && !NO_CAPABILITIES.has(id),
    );
    if (read.length > 0) {
      const isEngineOnly = read.every(({ id }) => callSite(device.reads.get(id))?.isLibrary);
      const reader = isEngineOnly ? 'The page’s engine, though not its own code,' : 'The page';
      return pass(
        `${reader} read ${someOf(read.map(({ code }) => code))}. What it does with the answers is not seen.`,
      );
    }
    if (device.refusedApis.size > 0)
      return pass('The page was refused one kind of context, and went on to draw with another.');
    if (realm !== 'page')
      return notApplicable(`The ${realm} that draws read no capability, but the page around it may have.`);
    if (isAttachedLate || !device.signals)
      return notApplicable('What the page read as it started was not recorded. Reload the page.');
    return fail(
      'The page read no WebGL limit, shader precision or GPU name, nor the cores, memory or kind of pointer.',
    );
  },
};

export const resolutionScales: Check = {
  id: 'resolution-scales',
  title: 'Resolution scales on weak devices',
  judge({ main }) {
    const { document, width, height } = main;
    const recorded = recordedFacts(document, main);
    const tier = recorded && startingTier(recorded.facts).choice;
    const { signals } = document.device;
    // Many laptops are of the medium tier, and say nothing of a phone.
    const isWeak = tier === 'low' || (tier === 'medium' && document.override?.profile !== undefined);
    if (!isWeak || !signals)
      return notApplicable(
        'The device was not a weak one. Force the profile “low”, or record with --tier low.',
      );
    const cap = DEFAULT_TIER_TABLE[tier].pixelRatioCap;
    const ratio = Number((signals.pixelRatio ?? 1).toFixed(2));
    const where = `On a ${tier}-tier device with a pixel ratio of ${ratio}`;
    if (document.override?.changes.some(({ live }) => live?.pixelRatioCap))
      return notApplicable(
        'A cap on the pixel ratio was forced, so the resolution is not the page’s choice.',
      );
    const size = `${width} × ${height}`;
    const { width: windowWidth = 0, height: windowHeight = 0 } = signals.windowSize ?? {};
    const allowedPixels = windowWidth * windowHeight * cap ** 2;
    const allowance = `its ${windowWidth} × ${windowHeight} window has at that tier’s ratio of ${cap}`;
    if (allowedPixels > 0 && width * height > allowedPixels * SIZE_TOLERANCE) {
      const times = ((width * height) / allowedPixels).toFixed(1);
      return fail(`${where}, the canvas is ${size}: ${times} times the pixels that ${allowance}.`);
    }
    if (appControllerOf(main).scaleBefore(Infinity) < 1)
      return pass(`${where}, the page lowered its canvas to ${size}.`);
    if (ratio <= cap) return notApplicable(`${where}, there is nothing for the page to cap.`);
    return allowedPixels > 0
      ? pass(`${where}, the canvas is ${size}: no more pixels than ${allowance}.`)
      : notApplicable(`${where}, the canvas is ${size}. The size of its window was not recorded.`);
  },
};
