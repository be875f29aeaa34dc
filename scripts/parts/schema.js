// Writes the JSON report's schema from its types. That takes seconds, so it is kept while they are unchanged.
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

const OUT_FILE = 'dist/report.schema.json';
/** Where the report's types come from. */
const TYPE_FOLDERS = ['report', 'analysis', 'capture', 'findings', 'tiers', 'warmup'];

async function hashOfInputs() {
  const paths = [import.meta.filename, 'package-lock.json'];
  for (const folder of TYPE_FOLDERS) {
    const names = await readdir(`src/${folder}`, { recursive: true });
    paths.push(...names.filter((name) => name.endsWith('.ts')).map((name) => `src/${folder}/${name}`));
  }
  const hash = createHash('sha256');
  for (const content of await Promise.all(paths.sort().map((path) => readFile(path)))) hash.update(content);
  return hash.digest('hex').slice(0, 16);
}

/** The generator reads syntax, and can't follow valibot's inference or `keyof typeof`. The compiler spells those out. */
function inferredTypeParser(ts, checker, parser) {
  const flags = ts.NodeBuilderFlags.NoTruncation | ts.NodeBuilderFlags.InTypeAlias;
  return {
    supportsNode: (node) =>
      (ts.isTypeReferenceNode(node) && node.typeName.right?.text === 'InferOutput') ||
      (ts.isTypeOperatorNode(node) && ts.isTypeQueryNode(node.type)),
    createType: (node, context) =>
      parser.createType(checker.typeToTypeNode(checker.getTypeFromTypeNode(node), undefined, flags), context),
  };
}

function generate() {
  // It has a TypeScript of its own, since the project's has no JavaScript API.
  const require = createRequire(import.meta.resolve('ts-json-schema-generator'));
  const ts = require('typescript');
  const {
    createFormatter,
    createParser,
    DEFAULT_CONFIG,
    SchemaGenerator,
  } = require('ts-json-schema-generator');
  // Later releases add fields, and their reports must still pass.
  const config = { ...DEFAULT_CONFIG, additionalProperties: true, topRef: false, sortProps: false };
  const program = ts.createProgram(['src/report/report-types.ts'], {
    strict: true,
    module: ts.ModuleKind.Preserve,
    lib: ['lib.es2023.d.ts'],
    types: [],
  });
  const parser = createParser(program, config, (chain) =>
    chain.addNodeParser(inferredTypeParser(ts, program.getTypeChecker(), chain)),
  );
  return new SchemaGenerator(program, parser, createFormatter(config), config).createSchema('Report');
}

export async function build() {
  const $comment = `Generated from sources with the hash ${await hashOfInputs()}.`;
  if ((await readFile(OUT_FILE, 'utf8').catch(() => '')).includes($comment)) return;
  const { $schema, ...rest } = generate();
  await mkdir('dist', { recursive: true });
  await writeFile(
    OUT_FILE,
    `${JSON.stringify({ $schema, $comment, title: 'Hitchscope report', ...rest }, null, 2)}\n`,
  );
}
