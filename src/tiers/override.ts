/** Everything that can be forced on a page. */
import * as v from 'valibot';
import { TIERS } from './policies/policy.ts';
import { between, deviceProfileSchema } from './profiles.ts';

export const slowdownsSchema = v.strictObject({
  /** Each frame's script takes this many times as long. */
  cpuFactor: v.optional(between(1, 20)),
  /** Added to each frame for every million pixels of the canvases that it draws to. */
  msPerMegapixel: v.optional(between(0, 200)),
  /** The whole frame's cost grows steadily to `factor` times, over `seconds` from the page's first frame. */
  thermal: v.optional(v.strictObject({ factor: between(1, 10), seconds: between(1, 3600) })),
});

/** The caps work on any page. `tier` reaches only apps that use the hook, and sets no cap. */
export const liveQualitySchema = v.strictObject({
  tier: v.optional(v.picklist(TIERS)),
  pixelRatioCap: v.optional(between(0.1, 8)),
  anisotropyCap: v.optional(between(1, 16)),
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
