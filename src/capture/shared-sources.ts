/** How a shared capture's shader sources differ from the page's. Each says so itself, in a comment. */
import { bareComment, bareText, type Lookalikes } from './url-details.ts';

export const OUTLINE_NOTE = '// The code was left out when this capture was saved. This is its outline';
/** An outline has such a name in place of each line of code. */
export const HIDDEN_CODE_PREFIX = 'hidden_';
const URL_NOTE = '// Details of URLs were left out when this capture was saved';
const URL_NOTE_ROOM_CHARS = URL_NOTE.length + 20;

/** Comments, and the directives that take free text. Nowhere else can GLSL hold a URL. */
const FREE_TEXT =
  /(\/\/)(.*)|(\/\*)([^]*?)(?=\*\/|$)|(#[ \t]*(?:define[ \t]+SHADER_(?:NAME|TYPE)|line|pragma|include|error)\b)(.*)/g;

export function isOutline(source: string): boolean {
  return source.startsWith(OUTLINE_NOTE);
}

/** Why a warm-up script could never match this source, as the end of "The capture was saved …". */
export function whyInexact(source: string): string | undefined {
  if (isOutline(source)) return 'without shader sources';
  return source.slice(-URL_NOTE_ROOM_CHARS).includes(URL_NOTE)
    ? 'without the details of URLs, which a shader’s text had'
    : undefined;
}

/** Sources that differed stay different, and every line keeps its number. */
export function bareSource(source: string, lookalikes: Lookalikes): string {
  const bare = source.replace(FREE_TEXT, (_match, ...groups: (string | undefined)[]) => {
    const [lineStart, line = '', blockStart, block = '', directive, argument = ''] = groups;
    if (!directive) return (lineStart ?? blockStart) + (line + block).replace(/.+/g, bareComment);
    const text = bareText(argument);
    return directive + (directive.includes('SHADER_') ? lookalikes.distinct(text, argument) : text);
  });
  return bare === source ? source : `${bare}\n${URL_NOTE} (${lookalikes.numberOf(bare, source)})`;
}
