import { listJsonPieces } from './list-text.ts';
import type { WarmupList } from './types.ts';

/** The variable that the runtime's classic build declares. */
const RUNTIME_NAME = 'hitchscopeWarmupRuntime';

/** Plain ASCII with no `<`, so it means the same in any encoding and inside an inline script element. */
function escaped(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[^ -;=-~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The self-contained script. The list holds the page's text, so it goes in as one string and never as code. */
export function* scriptPieces(list: WarmupList, runtimeText: string): Generator<string> {
  yield `/* Hitchscope warm-up */
(()=>{if(Object.hasOwn(globalThis,\`hitchscopeWarmup\`))return;${runtimeText.trim()}
globalThis.hitchscopeWarmup=${RUNTIME_NAME}.startWarmup(JSON.parse("`;
  for (const piece of listJsonPieces(list)) yield escaped(piece);
  yield '"))})();\n';
}

export function buildWarmupScript(list: WarmupList, runtimeText: string): string {
  return [...scriptPieces(list, runtimeText)].join('');
}
