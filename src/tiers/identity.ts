/** How a profile's system introduces itself, in scripts and in request headers alike. */
import type { DeviceProfile } from './profiles.ts';

type System = NonNullable<DeviceProfile['system']>;

export interface ClientHints {
  platform: string;
  platformVersion: string;
  model: string;
  mobile: boolean;
  architecture: string;
  bitness: string;
  formFactors: string[];
}

export interface Identity {
  userAgent: string;
  /** `navigator.platform`. */
  platform: string;
  /** Null for Safari, which has none. */
  hints: ClientHints | null;
}

/** Chromium has frozen these parts of its user agent, whatever the system's version and model. */
const SYSTEMS = {
  Android: { token: 'Linux; Android 10; K', platform: 'Linux armv81', version: '13' },
  iOS: { token: 'iPhone', platform: 'iPhone', version: '17.5' },
  Windows: { token: 'Windows NT 10.0; Win64; x64', platform: 'Win32', version: '15' },
  macOS: { token: 'Macintosh; Intel Mac OS X 10_15_7', platform: 'MacIntel', version: '14' },
  Linux: { token: 'X11; Linux x86_64', platform: 'Linux x86_64', version: '6' },
} satisfies Record<System['os'], unknown>;

/** The browser keeps its own make and version, except on iOS, where every browser is Safari. */
export function identityOf({ os, model = '', ...system }: System, realUserAgent: string): Identity {
  const { token, platform } = SYSTEMS[os];
  const version = system.version ?? SYSTEMS[os].version;
  if (os === 'iOS') {
    const device = `${token}; CPU iPhone OS ${version.replaceAll('.', '_')} like Mac OS X`;
    const safari = `AppleWebKit/605.1.15 (KHTML, like Gecko) Version/${version} Mobile/15E148 Safari/604.1`;
    return { userAgent: `Mozilla/5.0 (${device}) ${safari}`, platform, hints: null };
  }
  const mobile = os === 'Android';
  const firefox = /Firefox\/([\d.]+)/.exec(realUserAgent)?.[1];
  if (firefox) {
    const gecko = mobile
      ? `Android ${version}; Mobile; rv:${firefox}) Gecko/${firefox}`
      : `${token}; rv:${firefox}) Gecko/20100101`;
    return { userAgent: `Mozilla/5.0 (${gecko} Firefox/${firefox}`, platform, hints: null };
  }
  const chrome = `Chrome/${/Chrome\/(\d+)/.exec(realUserAgent)?.[1] ?? 0}.0.0.0${mobile ? ' Mobile' : ''}`;
  return {
    userAgent: `Mozilla/5.0 (${token}) AppleWebKit/537.36 (KHTML, like Gecko) ${chrome} Safari/537.36`,
    platform,
    hints: {
      platform: os,
      platformVersion: `${version}.0.0`.split('.').slice(0, 3).join('.'),
      model,
      mobile,
      architecture: mobile ? '' : os === 'macOS' ? 'arm' : 'x86',
      bitness: mobile ? '' : '64',
      formFactors: [mobile ? 'Mobile' : 'Desktop'],
    },
  };
}

/** A null value is a header to remove. */
export type RequestHeaders = Record<string, string | null>;

export function identityHeaders({ userAgent, hints }: Identity): RequestHeaders {
  const quoted = (text: string | undefined): string | null => (text === undefined ? null : `"${text}"`);
  return {
    'User-Agent': userAgent,
    'Sec-CH-UA-Mobile': hints && (hints.mobile ? '?1' : '?0'),
    'Sec-CH-UA-Platform': quoted(hints?.platform),
    'Sec-CH-UA-Platform-Version': quoted(hints?.platformVersion),
    'Sec-CH-UA-Model': quoted(hints?.model),
    'Sec-CH-UA-Arch': quoted(hints?.architecture),
    'Sec-CH-UA-Bitness': quoted(hints?.bitness),
    'Sec-CH-UA-Form-Factors': quoted(hints?.formFactors[0]),
    ...(!hints && { 'Sec-CH-UA': null, 'Sec-CH-UA-Full-Version': null, 'Sec-CH-UA-Full-Version-List': null }),
  };
}

/** The hints that are about the hardware and the user. The two without a prefix are older names. */
export function deviceHeaders({
  memoryGb,
  pixelRatio,
  reducedData,
  reducedMotion,
  system,
}: DeviceProfile): RequestHeaders {
  return {
    ...(memoryGb && {
      'Sec-CH-Device-Memory': system?.os === 'iOS' ? null : String(memoryGb),
      'Device-Memory': null,
    }),
    ...(pixelRatio && { 'Sec-CH-DPR': String(pixelRatio), DPR: null }),
    ...(reducedData !== undefined && { 'Save-Data': reducedData ? 'on' : null }),
    ...(reducedMotion !== undefined && {
      'Sec-CH-Prefers-Reduced-Motion': reducedMotion ? 'reduce' : 'no-preference',
    }),
  };
}
