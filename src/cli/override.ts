import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { isEmpty } from '../content/override/request.ts';
import type { RecordingOptions } from '../node/types.ts';
import type { CdpSession } from '../tap/cdp-session.ts';
import { deviceHeaders, identityOf } from '../tiers/identity.ts';
import {
  DEFAULT_RAMP_SECONDS,
  type Override,
  RANGES,
  type Slowdowns,
  unlessBlank,
} from '../tiers/override.ts';
import { parseProfile, PROFILE_NAMES, ProfileError } from '../tiers/profile-file.ts';
import { builtInProfile, type DeviceProfile } from '../tiers/profiles.ts';
import { UserError } from './errors.ts';
import { readText } from './files.ts';

export type OverrideOptions = Omit<RecordingOptions, 'warmup'>;

const OPTION_RANGES = {
  pixelRatioCap: RANGES.pixelRatioCap,
  anisotropyCap: RANGES.anisotropyCap,
  slowCpu: RANGES.cpuFactor,
  slowPixels: RANGES.msPerMegapixel,
  thermal: RANGES.thermalFactor,
  thermalSeconds: RANGES.thermalSeconds,
} as const;

const MAX_NAME_CHARS = 60;

async function readProfile(nameOrPath: string): Promise<DeviceProfile> {
  const builtIn = builtInProfile(nameOrPath);
  if (builtIn) return builtIn;
  if (!existsSync(nameOrPath))
    throw new UserError(`--tier: ${nameOrPath} is neither a readable file nor one of ${PROFILE_NAMES}.`);
  try {
    return parseProfile(await readText(nameOrPath), basename(nameOrPath, '.json').slice(0, MAX_NAME_CHARS));
  } catch (error) {
    throw error instanceof ProfileError
      ? new UserError(`${nameOrPath} can't be read: ${error.message}.`)
      : error;
  }
}

/** Undefined if the options force nothing. */
export async function overrideOf(options: OverrideOptions): Promise<Override | undefined> {
  const { tier, failRefused, pixelRatioCap, anisotropyCap, thermal, thermalSeconds } = options;
  // The command line has checked these already, and the Node API has not.
  for (const [name, [min, max]] of Object.entries(OPTION_RANGES)) {
    const value = options[name as keyof typeof OPTION_RANGES];
    if (value !== undefined && !(typeof value === 'number' && value >= min && value <= max))
      throw new UserError(`${name} must be a number from ${min} to ${max}.`);
  }
  if (failRefused && tier === undefined) throw new UserError('--fail-refused needs --tier.');
  if (thermalSeconds && !thermal) throw new UserError('--thermal-seconds needs --thermal.');
  const slowdowns: Slowdowns = {
    cpuFactor: options.slowCpu,
    msPerMegapixel: options.slowPixels,
    thermal: thermal ? { factor: thermal, seconds: thermalSeconds ?? DEFAULT_RAMP_SECONDS } : undefined,
  };
  const override = {
    profile: tier === undefined ? undefined : await readProfile(tier),
    failsCalls: failRefused,
    slowdowns: unlessBlank(slowdowns),
    live: unlessBlank({ pixelRatioCap, anisotropyCap }),
  };
  return isEmpty(override) ? undefined : override;
}

/** Resolves to what makes a frame's requests agree with the profile. */
export async function headerForcer(
  page: CdpSession,
  profile: DeviceProfile,
): Promise<(session: CdpSession) => Promise<unknown>> {
  const { userAgent } = await page.send<{ userAgent: string }>('Browser.getVersion');
  const identity = profile.system && identityOf(profile.system, userAgent);
  const headers = Object.fromEntries(
    Object.entries(deviceHeaders(profile)).flatMap(([name, value]) =>
      value === null ? [] : [[name, value]],
    ),
  );
  return (session) =>
    Promise.all([
      identity &&
        session.send('Network.setUserAgentOverride', {
          userAgent: identity.userAgent,
          platform: identity.platform,
          userAgentMetadata: identity.hints ?? undefined,
        }),
      session.send('Network.enable', { maxTotalBufferSize: 0 }),
      session.send('Network.setExtraHTTPHeaders', { headers }),
    ]);
}
