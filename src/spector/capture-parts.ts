/**
 * A Spector.js capture on its way from the page to the viewer, in parts that each fit a message. Its long
 * strings are sent once: it repeats both shader sources and every texture's picture for each draw.
 */
import type { SpectorCapture } from 'spectorjs';

const PART_CHARS = 1_000_000;
const SHARED_STRING_CHARS = 200;
const SHARED_KEY = '__sharedString';
const PICTURE_URL = /^data:image\/png;base64,[\d+/=A-Za-z]*$/;

interface Part {
  /** They continue those of the earlier parts. */
  strings: string[];
  /** The capture without its commands, and then each command, as JSON. */
  items: string[];
}

export function* splitCapture({ commands, ...rest }: SpectorCapture): Generator<string, void> {
  const indexes = new Map<string, number>();
  let part: Part = { strings: [], items: [] };
  let chars = 0;
  function share(_key: string, value: unknown): unknown {
    if (typeof value !== 'string' || value.length < SHARED_STRING_CHARS) return value;
    if (!indexes.has(value)) {
      indexes.set(value, indexes.size);
      part.strings.push(value);
      chars += value.length;
    }
    return { [SHARED_KEY]: indexes.get(value) };
  }
  for (const item of [rest, ...commands]) {
    const json = JSON.stringify(item, share);
    part.items.push(json);
    chars += json.length;
    if (chars < PART_CHARS) continue;
    yield JSON.stringify(part);
    [part, chars] = [{ strings: [], items: [] }, 0];
  }
  yield JSON.stringify(part);
}

function escapeHtml(text: unknown): string {
  return String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function isPicture(value: unknown): boolean {
  return typeof value === 'string' && PICTURE_URL.test(value);
}

/**
 * The page wrote all of this. Spector.js's view takes a command's name and text as HTML, and puts the
 * values of three keys in attributes, at any depth, so those are made harmless here.
 */
export function joinCapture(partJsons: readonly string[]): SpectorCapture {
  const parts = partJsons.map((json) => JSON.parse(json) as Part);
  const strings = parts.flatMap((part) => part.strings);
  function revive(key: string, given: unknown): unknown {
    const isShared = typeof given === 'object' && given !== null && SHARED_KEY in given;
    const value = isShared ? String(strings[Number(given[SHARED_KEY])]) : given;
    if (key === 'help') return undefined;
    if (key === 'src') return isPicture(value) ? value : null;
    if (key !== 'visual') return value;
    return Object.fromEntries(Object.entries(value ?? {}).filter(([, url]) => isPicture(url)));
  }
  const [rest, ...commands] = parts.flatMap(({ items }) =>
    items.map((json) => JSON.parse(json, revive) as SpectorCapture['commands'][number]),
  );
  return {
    ...rest,
    commands: commands.map((command) => ({
      ...command,
      name: String(command.name as unknown).replace(/\W/g, ''),
      text: escapeHtml(command.text),
    })),
  };
}
