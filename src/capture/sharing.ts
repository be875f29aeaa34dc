/**
 * What a capture holds once it leaves the machine. Every string of every record is searched for URLs, whatever
 * its field, so a field that is added to the schema is covered without a change here.
 */
import { OutlineWriter } from '../analysis/shaders/outline.ts';
import type { CaptureEvent, CaptureRecord } from './schema.ts';
import { bareSource } from './shared-sources.ts';
import { bareStack, bareText, bareUrl, Lookalikes } from './url-details.ts';
import { renameWarmupKeys } from './warmup-keys.ts';

export interface Contents {
  hasShaderSources: boolean;
  /** The screenshot, and the pictures of textures. */
  hasPictures: boolean;
  /** Credentials, query strings and fragments. */
  hasUrlDetails: boolean;
  /** Even so, shaders keep the URLs in their text: a warm-up finds a program by its exact source. */
  hasExactShaders?: boolean;
}

export const DEFAULT_CONTENTS: Contents = { hasShaderSources: true, hasPictures: true, hasUrlDetails: false };

/** Most lines are frames and nothing else, and needn't be parsed. A backslash could be hiding any of the rest. */
export const MAY_NEED_CHANGE = /[?#@\\]|:\/|data:|"(?:link|texturePicture|cover)"|"type"\s*:\s*"source"/i;

/** One clear pixel. A texture's measurements stay when its picture goes, so that its findings do. */
export const BLANK_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=';
const NO_PICTURE_NOTE = 'The picture was left out when this capture was saved.';
/** The recorder cuts a URL at this length, after which two that read the same may differ. */
const CUT_URL_CHARS = 500;

type Fields = Record<string, unknown>;

/** Takes the details out of the URLs of one capture's records, in place. */
export class UrlRemover {
  /** The distinct texts that had details. */
  readonly changedTexts = new Set<string>();
  readonly #lookalikes = new Lookalikes();
  readonly #keepsSources: boolean;

  constructor(keepsSources = false) {
    this.#keepsSources = keepsSources;
  }

  clean(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    const fields = value as Fields;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const item = fields[key];
      if (typeof item === 'object') this.clean(item);
      else if (typeof item === 'string') {
        const bare = this.#bare(item, String(key), fields);
        if (bare !== item) this.changedTexts.add(item);
        fields[key] = bare;
      }
      if (typeof key === 'string' && bareText(key) !== key) {
        fields[bareText(key)] = fields[key];
        delete fields[key];
      }
    }
  }

  #bare(text: string, key: string, { type, id }: Fields): string {
    if (key === 'screenshotUrl' && type === 'cover') return text;
    if (key === 'text' && type === 'stack') return bareStack(text);
    if (key === 'text' && type === 'source')
      return this.#keepsSources ? text : bareSource(text, this.#lookalikes);
    // Textures of one URL are taken for copies, and programs of one label for a family.
    if (key === 'label' && text) return this.#lookalikes.distinct(bareText(text), text);
    if (!/url$/i.test(key)) return bareText(text);
    const bare = bareUrl(text);
    if (type !== 'texture' || text === '' || bare.startsWith('data:')) return bare;
    return this.#lookalikes.distinct(bare, text.length < CUT_URL_CHARS ? text : `${String(id)} ${text}`);
  }
}

export function eventsOf(record: CaptureRecord): CaptureEvent[] {
  return record.type === 'batch' ? record.events : [];
}

function removePictures(record: CaptureRecord): void {
  if (record.type === 'cover') delete record.screenshotUrl;
  for (const event of eventsOf(record)) {
    if (event.type !== 'texturePicture' || !event.picture) continue;
    Object.assign(event.picture, { png: BLANK_PNG, isFullSize: false, note: '' });
    event.reason = NO_PICTURE_NOTE;
  }
}

/** Returns what changes one capture's records, one at a time and in order. `renameWarmupKeys` must follow. */
export function lineSharer({
  hasShaderSources,
  hasPictures,
  hasUrlDetails,
  hasExactShaders,
}: Contents): (line: string) => string {
  if (hasShaderSources && hasPictures && hasUrlDetails) return (line) => line;
  const urlRemover = new UrlRemover(hasExactShaders && hasShaderSources);
  const outlines = new OutlineWriter();
  return (line) => {
    if (!MAY_NEED_CHANGE.test(line)) return line;
    const record = JSON.parse(line) as CaptureRecord;
    if (!hasPictures) removePictures(record);
    if (!hasUrlDetails) urlRemover.clean(record);
    for (const event of hasShaderSources ? [] : eventsOf(record))
      if (event.type === 'source') event.text = outlines.outline(event.text);
    return JSON.stringify(record);
  };
}

/** A capture's records as they may be shared. */
export function linesToShare(lines: readonly string[], contents = DEFAULT_CONTENTS): string[] {
  return renameWarmupKeys(lines, lines.map(lineSharer(contents)));
}
