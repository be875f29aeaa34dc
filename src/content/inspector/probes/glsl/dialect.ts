/** What differs between GLSL ES 1.00 and 3.00 in the shaders that we write. */
export interface Dialect {
  header: string;
  attribute: string;
  vertexOut: string;
  fragmentIn: string;
  /** Declares `fragmentColor`. */
  colorDeclaration: string;
  fragmentColor: string;
}

const VERSION_LINE = /^[ \t]*#[ \t]*version\b.*$/m;

const ES1: Dialect = {
  header: '',
  attribute: 'attribute',
  vertexOut: 'varying',
  fragmentIn: 'varying',
  colorDeclaration: '',
  fragmentColor: 'gl_FragColor',
};

const ES3: Dialect = {
  header: '#version 300 es\n',
  attribute: 'in',
  vertexOut: 'out',
  fragmentIn: 'in',
  colorDeclaration: 'out highp vec4 hs_result;',
  fragmentColor: 'hs_result',
};

export function dialectOf(source: string): Dialect {
  return VERSION_LINE.exec(source)?.[0].includes('300') ? ES3 : ES1;
}

/** The page's shader with its `main` called `hs_main`, followed by `ending`, which brings the new one. */
export function withNewMain(source: string, ending: string): string {
  const body = source.replace(VERSION_LINE, '');
  return `${dialectOf(source).header}#define main hs_main\n${body}\n#undef main\n${ending}`;
}

/** A fragment shader that writes one of its inputs or uniforms. */
export function flatFragment(dialect: Dialect, declaration: string, color: string): string {
  return `${dialect.header}precision highp float;
${declaration} ${dialect.colorDeclaration}
void main() { ${dialect.fragmentColor} = ${color}; }`;
}
