import { identityOf } from '../../tiers/identity.ts';
import type { DeviceProfile } from '../../tiers/profiles.ts';
import { prototypesOf, realm } from '../realm.ts';
import type { Patcher } from '../recorder/patcher.ts';

const TOUCH_POINTS = 5;
const TOUCH_HANDLERS = ['ontouchstart', 'ontouchmove', 'ontouchend', 'ontouchcancel'];

function prototypeOf(interfaceName: string): object | undefined {
  return prototypesOf(interfaceName, `Worker${interfaceName}`)[0];
}

/** What the browser lacks stays missing. */
function answer(patcher: Patcher, interfaceName: string, values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) {
    // The browser's getter still throws for a wrong receiver.
    if (value !== undefined)
      patcher.intercept(prototypeOf(interfaceName), name, (call) => (call(), value ?? undefined), 'get');
  }
}

function addIfMissing(owner: object, name: string, value: unknown, signal: AbortSignal): void {
  if (name in owner) return;
  Reflect.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
  signal.addEventListener('abort', () => Reflect.deleteProperty(owner, name));
}

/** `'ontouchstart' in window` is the commonest test for a touch screen. */
function addTouchHandlers(signal: AbortSignal): void {
  for (const owner of [window, Document.prototype, HTMLElement.prototype])
    for (const name of TOUCH_HANDLERS) addIfMissing(owner, name, null, signal);
}

function forceSystem(patcher: Patcher, system: NonNullable<DeviceProfile['system']>): void {
  const { userAgent, platform, hints } = identityOf(system, navigator.userAgent);
  answer(patcher, 'Navigator', { userAgent, platform, appVersion: userAgent.replace('Mozilla/', '') });
  if (system.os === 'iOS') answer(patcher, 'Navigator', { vendor: 'Apple Computer, Inc.' });
  if (!hints) return answer(patcher, 'Navigator', { userAgentData: null });
  answer(patcher, 'NavigatorUAData', { mobile: hints.mobile, platform: hints.platform });
  const withHints = (real: unknown): unknown =>
    Object.fromEntries(
      Object.entries(real as object).map(([name, value]) => [name, Reflect.get(hints, name) ?? value]),
    );
  const prototype = prototypeOf('NavigatorUAData');
  patcher.intercept(prototype, 'toJSON', (call) => withHints(call()));
  patcher.intercept(prototype, 'getHighEntropyValues', (call, args) =>
    (call(...args) as Promise<unknown>).then(withHints),
  );
}

/** `signal` must abort when the patcher is restored. */
export function forceNavigator(patcher: Patcher, profile: DeviceProfile, signal: AbortSignal): void {
  const { cores, memoryGb, pointer, reducedData, system } = profile;
  answer(patcher, 'Navigator', {
    hardwareConcurrency: cores,
    deviceMemory: system?.os === 'iOS' ? null : memoryGb,
    maxTouchPoints: pointer && (pointer === 'coarse' ? TOUCH_POINTS : 0),
  });
  // An insecure origin, such as a development server's address on the network, has none.
  if (memoryGb && system?.os !== 'iOS')
    addIfMissing(prototypeOf('Navigator')!, 'deviceMemory', memoryGb, signal);
  answer(patcher, 'NetworkInformation', { saveData: reducedData });
  if (pointer === 'coarse' && realm() !== 'worker') addTouchHandlers(signal);
  if (system) forceSystem(patcher, system);
}
