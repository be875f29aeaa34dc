/**
 * What stands for a shader in a capture that is shared without sources. It keeps what the analysis reads: the
 * name, options, conditions and uniforms. Each other line becomes a short digest, too short to work back from,
 * which is the same for the same line and differs only in its number where only the line's numbers do. So
 * families, variants and copies come out as they would from the code.
 */
import { HIDDEN_CODE_PREFIX, isOutline, OUTLINE_NOTE } from '../../capture/shared-sources.ts';
import { TELLING_CODE } from './purposes.ts';
import { hashText, type Line, LineReader } from './source-lines.ts';

const SHAPE_DIGESTS = 36 ** 4;
const NUMBER_DIGESTS = 1000;

const NAME = /#define[ \t]+SHADER_NAME\b.*/g;
const STRUCTURE =
  /^(?:# ?(?:version|extension|if|ifdef|ifndef|elif|else|endif|undef|define SHADER_TYPE)\b.*|[{}();]{1,3}|precision [\w ]+;|void main ?\( ?(?:void)? ?\) ?\{?)$/;
/** A switch, one word or number, or arithmetic on other options. */
const OPTION_VALUE = /^(?:-?[\w.]*|[A-Z\d_ ()+*<>=!&|-]+)$/;
const DEFINITION = /^(# ?define \w+(?:\([\w, ]*\))?)/;
const UNIFORM = /\buniform (?:\w+ ){1,2}\w+(?: ?\[[\w +*]*\])?(?: ?, ?\w+(?: ?\[\w*\])?)* ?;/g;

/** Outlines can be compared only if the same writer wrote them, or no two lines' digests clashed. */
export class OutlineWriter {
  readonly #reader = new LineReader();
  readonly #outlined = new Map<Line, string>();
  readonly #digests = new Set<string>();
  /** The words whose use says what a shader needs of a device. */
  readonly #tellingWords = new Set(['highp']);

  outline(source: string): string {
    if (source === '' || isOutline(source)) return source;
    const lines = this.#reader.read(source).map((line) => {
      if (!this.#outlined.has(line)) this.#outlined.set(line, this.#outlineLine(line));
      return this.#outlined.get(line)!;
    });
    // The digest keeps apart sources that differ only in comments.
    const note = [
      OUTLINE_NOTE,
      `(${(hashText(source) >>> 0).toString(36)})`,
      ...new Set(source.match(TELLING_CODE)),
    ];
    // A compile's cost is shared out by the sources' lengths.
    return [note.join(' '), ...(source.match(NAME) ?? []), ...lines].join('\n').padEnd(source.length);
  }

  #outlineLine(line: Line): string {
    const { text, setting } = line;
    if (STRUCTURE.test(text)) return text;
    if (setting && setting.kind !== 'length' && OPTION_VALUE.test(setting.value)) return text;
    const uniforms = text.match(UNIFORM) ?? [];
    for (const uniform of uniforms) {
      const names = /sampler\w+ (.*)/.exec(uniform)?.[1]?.match(/\b[a-z_]\w*/gi);
      for (const name of names ?? []) this.#tellingWords.add(name);
    }
    if (uniforms[0] === text) return text;
    const kept = [DEFINITION.exec(text)?.[0] ?? [], uniforms, text.includes('void main') ? 'void main' : []];
    return [...kept.flat(), this.#digestOf(line)].join(' ');
  }

  #digestOf({ text, shape, hash }: Line): string {
    const name = HIDDEN_CODE_PREFIX + ((shape >>> 0) % SHAPE_DIGESTS).toString(36);
    let number = (hash >>> 0) % NUMBER_DIGESTS;
    // A step that depends on the count ends at once, however many lines have this shape.
    while (this.#digests.has(`${name} ${number}`)) number += NUMBER_DIGESTS + this.#digests.size;
    this.#digests.add(`${name} ${number}`);
    const words = (text.replace(UNIFORM, '').match(/\w+/g) ?? []).filter((word) =>
      this.#tellingWords.has(word),
    );
    return `${name}(${[...new Set(words), number].join(', ')});`;
  }
}
