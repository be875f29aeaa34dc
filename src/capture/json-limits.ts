/** `JSON.parse` can't be stopped, and takes some 30 times a text's length for `[[],[],…]`. So the text is measured first. */

const JSON_LIMITS = {
  /** A record is at most 7 deep. */
  depth: 64,
  /** Arrays and objects. A part of an inspection has some thousands. */
  containers: 2_000_000,
  /** Three days of frame times. */
  values: 16_000_000,
} as const;

const [QUOTE, COMMA, BACKSLASH] = [0x22, 0x2c, 0x5c];
/** With this bit set, "]" reads as "}". */
const CASE_BIT = 0x20;
const CLOSER = 0x7d;

function endOfString(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1;
    while (json.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return json.length;
}

function excess(limit: number, unit: string): string {
  return `past the limit of ${limit.toLocaleString('en-US')} ${unit}`;
}

/** Which limit the text is past, if any. */
export function jsonExcess(json: string): string | undefined {
  let [depth, containers, values] = [0, 0, 0];
  // Most of a capture is tables of numbers, and a short text can't have too many commas.
  const marks = json.length > JSON_LIMITS.values ? /["[\]{},]/g : /["[\]{}]/g;
  while (marks.test(json)) {
    const at = marks.lastIndex - 1;
    const code = json.charCodeAt(at);
    if (code === COMMA) {
      if (++values > JSON_LIMITS.values) return excess(JSON_LIMITS.values, 'values');
    } else if (code === QUOTE) marks.lastIndex = endOfString(json, at) + 1;
    else if ((code | CASE_BIT) === CLOSER) depth--;
    else {
      if (++depth > JSON_LIMITS.depth) return excess(JSON_LIMITS.depth, 'levels of nesting');
      if (++containers > JSON_LIMITS.containers) return excess(JSON_LIMITS.containers, 'arrays and objects');
    }
  }
  return undefined;
}
