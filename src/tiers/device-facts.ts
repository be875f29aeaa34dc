/** What the starting tier and the back end are chosen from. Null is unknown, or missing in the browser. */
export interface DeviceFacts {
  cores: number | null;
  memoryGb: number | null;
  coarsePointer: boolean | null;
  reducedMotion: boolean | null;
  reducedData: boolean | null;
  saveData: boolean | null;
  /** The highest version; 0 is none. */
  webgl: 0 | 1 | 2;
  renderer: string | null;
  maxTextureSize: number | null;
  /** In fragment shaders. */
  hasHighp: boolean | null;
}

/** One of a list of rules, of which the first that applies decides. */
export interface DeviceRule<Choice> {
  id: string;
  text: string;
  /** Nothing where it doesn't apply. `reason` gives this device's values. */
  apply(facts: DeviceFacts): { choice: Choice; reason: string } | undefined;
}

export interface Ruling<Choice> {
  choice: Choice;
  /** The id of the rule that decided. */
  rule: string;
  reason: string;
}

/** The last rule must always apply. */
export function firstRuling<Choice>(
  rules: readonly DeviceRule<Choice>[],
  facts: DeviceFacts,
): Ruling<Choice> {
  for (const rule of rules) {
    const outcome = rule.apply(facts);
    if (outcome) return { ...outcome, rule: rule.id };
  }
  throw new Error('No rule applies.');
}
