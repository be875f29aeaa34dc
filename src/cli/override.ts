import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Browser, CDPSession } from 'puppeteer-core';
import { isEmpty } from '../content/override/request.ts';
import { deviceHeaders, identityOf } from '../tiers/identity.ts';
import { DEFAULT_RAMP_SECONDS, type Override, type Slowdowns, unlessBlank } from '../tiers/override.ts';
import { parseProfile, PROFILE_NAMES, ProfileError } from '../tiers/profile-file.ts';
import { builtInProfile, type DeviceProfile } from '../tiers/profiles.ts';
import { UserError } from './errors.ts';

export interface OverrideOptions {
  tier?: string;
  failRefused?: boolean;
  pixelRatioCap?: number;
  anisotropyCap?: number;
  slowCpu?: number;
  slowPixels?: number;
  thermal?: number;
  thermalSeconds?: number;
}

const MAX_NAME_CHARS = 60;

async function readProfile(nameOrPath: string): Promise<DeviceProfile> {
  const builtIn = builtInProfile(nameOrPath);
  if (builtIn) return builtIn;
  const bytes = await readFile(nameOrPath).catch(() => {
    throw new UserError(`--tier: ${nameOrPath} is neither a readable file nor one of ${PROFILE_NAMES}.`);
  });
  try {
    return parseProfile(
      new TextDecoder().decode(bytes),
      basename(nameOrPath, '.json').slice(0, MAX_NAME_CHARS),
    );
  } catch (error) {
    throw error instanceof ProfileError
      ? new UserError(`${nameOrPath} can't be read: ${error.message}.`)
      : error;
  }
}

/** Undefined if the options force nothing. */
export async function overrideOf(options: OverrideOptions): Promise<Override | undefined> {
  const { tier, failRefused, pixelRatioCap, anisotropyCap, thermal, thermalSeconds } = options;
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
  browser: Browser,
  profile: DeviceProfile,
): Promise<(session: CDPSession) => Promise<unknown>> {
  const identity = profile.system && identityOf(profile.system, await browser.userAgent());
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
