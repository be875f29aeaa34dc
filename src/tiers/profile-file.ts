/** A device profile as the JSON that users write. */
import * as v from 'valibot';
import { jsonExcess } from '../capture/json-limits.ts';
import { messageOf } from '../message-of.ts';
import { builtInProfile, type DeviceProfile, deviceProfileSchema, PROFILES } from './profiles.ts';

export class ProfileError extends Error {}

export const PROFILE_NAMES = PROFILES.map(({ name }) => name).join(', ');

function wordIssue(issue: v.BaseIssue<unknown>): string {
  const path = v.getDotPath(issue) ?? 'the profile';
  if (issue.path?.at(-1)?.origin !== 'key')
    return `${path}: ${issue.message.replace(/^Invalid type: /, '').slice(0, 200)}`;
  return issue.input === undefined ? `${path} is missing` : `${path} is not a field of a profile`;
}

function parsed(json: string): unknown {
  const fault = json.trim() === '' ? 'empty' : jsonExcess(json);
  if (fault) throw new ProfileError(`it is ${fault}`);
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new ProfileError(`it is not JSON (${messageOf(error).replace(/\s+/g, ' ')})`);
  }
}

/** `extends` names a built-in profile, whose fields and limits stand where the text has none. Throws a `ProfileError`. */
export function parseProfile(json: string, defaultName?: string): DeviceProfile {
  const given = parsed(json);
  if (typeof given !== 'object' || !given || Array.isArray(given))
    throw new ProfileError('a profile is a JSON object, such as {"extends": "low", "cores": 2}');
  const { extends: baseName, ...fields } = given as Record<string, unknown>;
  const base = typeof baseName === 'string' ? builtInProfile(baseName) : undefined;
  if (baseName !== undefined && !base) throw new ProfileError(`extends: expected one of ${PROFILE_NAMES}`);
  const result = v.safeParse(deviceProfileSchema, {
    ...base,
    name: defaultName,
    description: undefined,
    ...fields,
  });
  if (!result.success) throw new ProfileError(wordIssue(result.issues[0]));
  const profile = result.output;
  return base?.limits ? { ...profile, limits: { ...base.limits, ...profile.limits } } : profile;
}

export function profileJson(profile: DeviceProfile): string {
  return `${JSON.stringify(profile, null, 2)}\n`;
}
