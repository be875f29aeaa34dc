import type { Tier } from './policies/policy.ts';

// The policies ship in users' apps without this file, so the tiers' names stand beside them.
export { type Tier, TIERS } from './policies/policy.ts';

export interface TierSettings {
  pixelRatioCap: number;
  anisotropy: number;
  shadows: boolean;
  shadowMapSize: number;
  postProcessing: boolean;
  lights: number;
  curveSegments: number;
}

export type SettingName = keyof TierSettings;
export type TierTable = Record<Tier, TierSettings>;

export const DEFAULT_TIER_TABLE: TierTable = {
  low: {
    pixelRatioCap: 1,
    anisotropy: 1,
    shadows: false,
    shadowMapSize: 512,
    postProcessing: false,
    lights: 2,
    curveSegments: 16,
  },
  medium: {
    pixelRatioCap: 1.5,
    anisotropy: 4,
    shadows: true,
    shadowMapSize: 1024,
    postProcessing: false,
    lights: 4,
    curveSegments: 32,
  },
  high: {
    pixelRatioCap: 2,
    anisotropy: 8,
    shadows: true,
    shadowMapSize: 2048,
    postProcessing: true,
    lights: 6,
    curveSegments: 64,
  },
};

export type ChangeCost = 'cheap' | 'recompiles' | 'reallocates' | 'rebuilds geometry';

export const SETTINGS: Record<SettingName, { label: string; toChange: ChangeCost }> = {
  pixelRatioCap: { label: 'Pixel ratio cap', toChange: 'cheap' },
  anisotropy: { label: 'Anisotropy', toChange: 'cheap' },
  shadows: { label: 'Shadows', toChange: 'recompiles' },
  shadowMapSize: { label: 'Shadow map size', toChange: 'reallocates' },
  postProcessing: { label: 'Post-processing', toChange: 'recompiles' },
  lights: { label: 'Lights', toChange: 'recompiles' },
  curveSegments: { label: 'Curve segments', toChange: 'rebuilds geometry' },
};

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** Only these belong in automatic adjustment; the others in deliberate transitions. */
export const CHEAP_SETTINGS = SETTING_NAMES.filter((name) => SETTINGS[name].toChange === 'cheap');
