/** Everything that can be forced on a page. */
import * as v from 'valibot';
import { TIERS } from './policies/policy.ts';
import { between, deviceProfileSchema } from './profiles.ts';

/** The least and the most of each setting. */
export const RANGES = {
  cpuFactor: [1, 20],
  msPerMegapixel: [0, 200],
  thermalFactor: [1, 10],
  thermalSeconds: [1, 3600],
  pixelRatioCap: [0.1, 8],
  anisotropyCap: [1, 16],
} as const;

export const slowdownsSchema = v.strictObject({
  /** Each frame's script takes this many times as long. */
  cpuFactor: v.optional(between(...RANGES.cpuFactor)),
  /** Added to each frame for every million pixels of the canvases that it draws to. */
  msPerMegapixel: v.optional(between(...RANGES.msPerMegapixel)),
  /** Script time and pixel cost together grow steadily to `factor` times, over `seconds` from the next frame. */
  thermal: v.optional(
    v.strictObject({ factor: between(...RANGES.thermalFactor), seconds: between(...RANGES.thermalSeconds) }),
  ),
});

/** The caps work on any page. `tier` reaches only apps that use the hook, and sets no cap. */
export const liveQualitySchema = v.strictObject({
  tier: v.optional(v.picklist(TIERS)),
  pixelRatioCap: v.optional(between(...RANGES.pixelRatioCap)),
  anisotropyCap: v.optional(between(...RANGES.anisotropyCap)),
});

export const overrideSchema = v.strictObject({
  /** Holds from a document's first script to its end. The others can change at any time. */
  profile: v.optional(deviceProfileSchema),
  /** Calls that the profile's device would refuse fail as they would there. */
  failsCalls: v.optional(v.boolean()),
  slowdowns: v.optional(slowdownsSchema),
  live: v.optional(liveQualitySchema),
});

export type Slowdowns = v.InferOutput<typeof slowdownsSchema>;
export type LiveQuality = v.InferOutput<typeof liveQualitySchema>;
export type Override = v.InferOutput<typeof overrideSchema>;

/** A phone that runs flat out is usually throttling within a minute or so. */
export const DEFAULT_RAMP_SECONDS = 60;

/** A group of settings with none set is left out of an override. */
export function unlessBlank<Group extends object>(group: Group): Group | undefined {
  return Object.values(group).some((value) => value !== undefined) ? group : undefined;
}
