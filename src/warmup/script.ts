import type { WarmupList } from './types.ts';

/** The variable that the runtime's classic build declares. */
const RUNTIME_NAME = 'hitchscopeWarmupRuntime';

/** Plain ASCII with no `<`, so it means the same in any encoding and inside an inline script element. */
function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(
    /[^ -;=-~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The self-contained script. The list holds the page's text, so it goes in as one string and never as code. */
export function buildWarmupScript(list: WarmupList, runtimeText: string): string {
  return `/* Hitchscope warm-up */
(()=>{if(Object.hasOwn(globalThis,\`hitchscopeWarmup\`))return;${runtimeText.trim()}
globalThis.hitchscopeWarmup=${RUNTIME_NAME}.startWarmup(JSON.parse(${stringLiteral(JSON.stringify(list))}))})();
`;
}
