import { parseStack } from 'error-stack-parser-es/lite';
import type { Stack } from './model.ts';
import type { StackFrame } from './schema.ts';

/** The name that the CLI gives its copy of the recorder. */
export const INJECTED_RECORDER_URL = 'hitchscope://recorder.js';
/** The last is what Firefox calls an extension's script in the page's world. */
const NOT_THE_PAGE = /^((hitchscope|chrome-extension|moz-extension):|<anonymous code>)/;

/** WebAssembly has no lines, and a C++ name has brackets that the stack parser would trip over. */
const WASM_FRAMES = [
  /^\s+at (?:(.*) \()?(\S+):wasm-function\[\d+\]:0x[\da-f]+\)?$/,
  /^([^@]*)@(.+):wasm-function\[\d+\]:0x[\da-f]+$/,
];

/**
 * While DevTools or BiDi is watching, Firefox goes on with the stack that scheduled the task, and with each
 * one before that: `FrameRequestCallback*loop@…`. Its `async*` frames are callers that await, as in Chromium.
 */
const SCHEDULER_FRAME = /^(?!async\*)[\w .]+\*[^@]*@/;

/** Firefox names a function by where it is defined: `Renderer/this.render`, or `setUp/<` for one with no name. */
function ownName(firefoxName: string): string {
  const name = firefoxName.replace(/^async\*/, '').replace(/^.*\//, '');
  return name.replace(/^this\./, '').replace(/<+$/, '');
}

function frameOf(text: string): StackFrame | undefined {
  for (const pattern of WASM_FRAMES) {
    const [, functionName = '', url] = pattern.exec(text) ?? [];
    if (url) return { functionName, generated: { url, line: 0, column: 0 } };
  }
  const [{ function: name = '', file, line, col } = {}] = parseStack(text, { allowEmpty: true });
  if (!file || !line || NOT_THE_PAGE.test(file)) return undefined;
  const functionName = /^\s+at /.test(text) ? name : ownName(name);
  return { functionName, generated: { url: file, line, column: col ?? 0 } };
}

/** The page's own frames, innermost first, as the browser gave them. */
export function generatedFrames({ raw }: Stack): StackFrame[] {
  if (raw.type === 'entryPoint') {
    return [{ functionName: raw.functionName, generated: { url: raw.url, line: 0, column: 0 } }];
  }
  const all = raw.text.split('\n');
  // A function's name may hold a line break, and the rest of that frame is not one of Firefox's.
  const chromiumLines = all.filter((line) => /^\s+at /.test(line));
  const lines = chromiumLines.length > 0 ? chromiumLines : all;
  const schedulerAt = lines.findIndex((line) => !line.startsWith(' ') && SCHEDULER_FRAME.test(line));
  return (schedulerAt < 0 ? lines : lines.slice(0, schedulerAt)).flatMap((line) => frameOf(line) ?? []);
}
