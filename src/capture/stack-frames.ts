import { parseStack } from 'error-stack-parser-es/lite';
import type { Stack } from './model.ts';
import type { StackFrame } from './schema.ts';

/** The name that the CLI gives its copy of the recorder. */
export const INJECTED_RECORDER_URL = 'hitchscope://recorder.js';
const NOT_THE_PAGE = /^(hitchscope|chrome-extension|moz-extension):/;

/** The page's own frames, innermost first, as the browser gave them. */
export function generatedFrames({ raw }: Stack): StackFrame[] {
  if (raw.type === 'entryPoint') {
    return [{ functionName: raw.functionName, generated: { url: raw.url, line: 0, column: 0 } }];
  }
  return parseStack(raw.text, { allowEmpty: true }).flatMap(
    ({ function: functionName = '', file, line, col }) =>
      file && line && !NOT_THE_PAGE.test(file)
        ? [{ functionName, generated: { url: file, line, column: col ?? 0 } }]
        : [],
  );
}
