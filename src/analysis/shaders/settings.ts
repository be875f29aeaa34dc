/** What a line of GLSL says about how its program was configured, in the engine's own terms. */

export interface Setting {
  /** As it is shown, such as `USE_MAP` or `point lights`. */
  name: string;
  value: string;
  /** `light` is one light of the kind in `name`: Babylon.js has a define for each. */
  kind: 'define' | 'constant' | 'length' | 'light';
}

const BABYLON_LIGHTS: Record<string, string> = {
  POINT: 'point lights',
  DIR: 'directional lights',
  SPOT: 'spot lights',
  HEMI: 'hemispheric lights',
  AREA: 'area lights',
};

const DEFINE = /^# ?define (\w+)(?: (.*))?$/;
/** Only those named in capitals: the rest are mostly a function's own, and come and go with it. */
const CONSTANT = /^const (?:\w+ ){1,2}([A-Z][A-Z\d_]*) ?= ?(-?[\d.]+[uf]?|true|false) ?;$/;
const UNIFORM_ARRAY = /^uniform (?:\w+ ){1,2}(\w+) ?\[ ?(\d+) ?\]/;
/** three.js sizes these by the same counts as its arrays of lights and shadows. */
const FOLLOWS_LIGHTS = /^(directional|point|spot|sun)(Shadow(Map|Matrix|Cascade)|LightMatrix)$/;

/** three.js writes its light counts into the text, as the lengths of arrays like `pointLights`. */
function lengthName(array: string): string {
  if (!/lights$|LightShadows$/i.test(array)) return `length of ${array}`;
  return array
    .replace(/^u_?(?=[A-Z])|^u_/, '')
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')
    .toLowerCase();
}

export function settingOf(line: string): Setting | undefined {
  const [, macro, value = ''] = DEFINE.exec(line) ?? [];
  if (macro) {
    const light = BABYLON_LIGHTS[/^([A-Z]+)LIGHT\d+$/.exec(macro)?.[1] ?? ''];
    return light ? { name: light, value, kind: 'light' } : { name: macro, value, kind: 'define' };
  }
  const [, constant, literal = ''] = CONSTANT.exec(line) ?? [];
  if (constant) return { name: constant, value: literal, kind: 'constant' };
  const [, array, length = ''] = UNIFORM_ARRAY.exec(line) ?? [];
  if (!array || FOLLOWS_LIGHTS.test(array)) return undefined;
  return { name: lengthName(array), value: length, kind: 'length' };
}

/** Such a count is 0, rather than unset, where a program doesn't mention it. */
export function isCountInWords(name: string): boolean {
  return /^([a-z]+ )*(lights|light shadows)$/.test(name);
}

export function isLightCount(name: string): boolean {
  return /^([a-z]+ )*lights$/.test(name) || /(NUM|MAX)_\w*LIGHTS$|LIGHTS?_?COUNT$/i.test(name);
}
