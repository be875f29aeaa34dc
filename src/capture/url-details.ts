/**
 * Takes credentials, query strings and fragments out of URLs. They are read as text, since many of a capture's
 * are cut short, relative or in a bundler's own scheme, and `new URL` refuses or rewrites those.
 */

/** Text without any of these holds no details. */
const MAY_HOLD_DETAILS = /[?#@]|:\/\/|data:/i;

const DATA_URL = /^(\s*data:[\w.+/-]{0,40}).*/is;
/** A proxy takes another URL, encoded, in its path. */
const ENCODED_DETAILS = /(%2F%2F)(?:(?!%2F).){1,500}%40|%(?:3F|23).*/gis;
const WEB_AUTHORITY = /^((?:blob:)?(?:https?|wss?|ftp):\/\/)([^/?#]*)/i;
const HOST = /^(?:\[[\da-f:.]+\]|(?:[^:.]{0,63}\.){0,20}[^:.]{0,63})(?::\d{0,5})?$/i;

/** For text that is one URL from end to end. */
export function bareUrl(url: string): string {
  if (DATA_URL.test(url)) return url.replace(DATA_URL, '$1…');
  const [, scheme, authority = ''] = WEB_AUTHORITY.exec(url) ?? [];
  // Credentials that were cut short before their "@", or that hold a "/", "?" or "#".
  if (scheme && !authority.includes('@') && !HOST.test(authority)) {
    const [, rest] = /@([^@?#]*)/.exec(url) ?? [];
    return scheme + (rest ?? '…');
  }
  const path = url.replace(/[?#].*/s, '').replace(/\/\/[^/]+@/g, '//');
  return /%2F%2F/i.test(path) ? path.replace(ENCODED_DETAILS, '$1') : path;
}

const ABSOLUTE_START =
  /(?:blob:)?(?:https?|wss?|ftp):\/\/|:\/\/|\bdata:(?:[\w.+-]{1,20}\/[\w.+-]{1,40})?[;,]/i;
/** These are details whatever precedes them. */
const KEYED_DETAILS = /[?#][\w%.[\]-]{1,80}=(?!=)/;
const BARE_CREDENTIALS = /^([("'[<]*)(?:(\/\/)[^/]+|[^/:@]+:[^/@]+)@(?=[\w-]+[.:/])/;
/** The punctuation after a URL in a sentence. */
const CLOSING = /["'”)\]>,.;]{1,4}$/;

/** Where the details of a relative URL begin, or -1. `IMG#logo` and `'?:'` have none. */
function relativeDetailsAt(word: string): number {
  const markAt = word.search(/[?#]./s);
  const isPath = /\/|\.[a-z]\w{0,9}$|^about:/i.test(word.slice(0, markAt));
  return isPath ? markAt : word.search(/\?[\w%&=]|#(?:[/!]|[\w%.-]{1,80}=)/);
}

function bareWord(word: string, detailsAt: (word: string) => number): string {
  if (!MAY_HOLD_DETAILS.test(word)) return word;
  const closing = CLOSING.exec(word.slice(-4))?.[0] ?? '';
  const body = word.slice(0, word.length - closing.length);
  const absoluteAt = body.search(ABSOLUTE_START);
  const lead = (absoluteAt < 0 ? body : body.slice(0, absoluteAt)).replace(BARE_CREDENTIALS, '$1$2');
  // The absolute URL may itself be the value of a relative one's query.
  const cutAt = detailsAt(lead);
  if (cutAt >= 0) return lead.slice(0, cutAt) + closing;
  return lead + (absoluteAt < 0 ? '' : bareUrl(body.slice(absoluteAt))) + closing;
}

/** How Chromium names an element's event handler. The attribute is as the page wrote it, spaces and all. */
const INVOKER = /^(\w{1,40}\[src="?)(.*?)("?\]\.on[a-z]{1,30})?$/s;
/** Markup or script, which may have spaces anywhere. */
const PLAIN_DATA_URL = /\b(data:[\w.+-]{1,20}\/[\w.+-]{1,40})(?:;(?!base64)[\w=-]{1,40}){0,3},.*/is;

function bareWords(text: string, detailsAt: (word: string) => number): string {
  return text.replace(PLAIN_DATA_URL, '$1…').replace(/\S+/g, (word) => bareWord(word, detailsAt));
}

/** A query that was never encoded, such as `?q=red car&token=…`, up to its last key. */
const LOOSE_QUERY = /[?#][\w%.[\]-]{1,80}=[^?#\n]{0,500}&[\w%.[\]-]{1,80}=/g;

/** For a name, a title or a message. A URL in it ends at the first space after its last key. */
export function bareText(text: string): string {
  if (!MAY_HOLD_DETAILS.test(text)) return text;
  const [, element, url = '', handler = ''] = INVOKER.exec(text) ?? [];
  if (element) return element + bareUrl(url) + handler;
  return bareWords(
    text.replace(LOOSE_QUERY, (query) => query.replace(/\s/g, '+')),
    relativeDetailsAt,
  );
}

/** For a shader's comments, which are full of `a?b:c` and `#define`, so only what is plainly a URL counts. */
export function bareComment(text: string): string {
  const detailsAt = (word: string): number =>
    /\.(?:glsl|vert|frag|[vf]sh?|m?js|html|json|png|jpe?g)[?#]/i.test(word)
      ? word.search(/[?#]/)
      : word.search(KEYED_DETAILS);
  return MAY_HOLD_DETAILS.test(text) ? bareWords(text, detailsAt) : text;
}

/** V8's "at name (eval at name (", its bare "at ", or the "name@" of Firefox and Safari. */
const FRAME_NAME = /^\s*at (?=.*\)$).*? \((?:eval at .*? \()*|^\s*at |^(?:(?!:\/\/|data:)[^@])*@/;
/** A line and column or an offset in WebAssembly, with those of any `eval` within. */
const FRAME_PLACE =
  /(?: line \d+ > [\w.]+)*(?::wasm-function\[\d+\]:0x[\da-f]+|:\d+(?::\d+)?)(?:\), <anonymous>(?::\d+:\d+)?)*\)?$/;
const MAX_PLACE_CHARS = 300;

function bareFrame(line: string): string {
  if (!MAY_HOLD_DETAILS.test(line)) return line;
  const name = FRAME_NAME.exec(line)?.[0] ?? '';
  const place = FRAME_PLACE.exec(line.slice(name.length).slice(-MAX_PLACE_CHARS))?.[0] ?? '';
  return bareText(name) + bareUrl(line.slice(name.length, line.length - place.length)) + place;
}

/** Lines and columns stay. */
export function bareStack(stack: string): string {
  return stack.split('\n').map(bareFrame).join('\n');
}

/** Numbers the texts that would read the same without their details, so that they stay different. */
export class Lookalikes {
  readonly #numbers = new Map<string, Map<string, number>>();

  /** From 1, in order of first sight. */
  numberOf(bare: string, original: string): number {
    const numbers = this.#numbers.get(bare) ?? new Map<string, number>();
    this.#numbers.set(bare, numbers);
    if (!numbers.has(original)) numbers.set(original, numbers.size + 1);
    return numbers.get(original)!;
  }

  /** Such as `tile.png`, then `tile.png#2`. */
  distinct(bare: string, original: string): string {
    const number = this.numberOf(bare, original);
    return number === 1 ? bare : `${bare}#${number}`;
  }
}
