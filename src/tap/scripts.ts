/** Our scripts as source text, for a debugging protocol to evaluate. */
import { INJECTED_RECORDER_URL } from '../capture/stack-frames.ts';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import type { OverrideRequest } from '../content/override/request.ts';
import { dispatchRequest, INSPECTOR_EVENT, OVERRIDE_EVENT } from '../content/page-events.ts';

export type ScriptName = 'injected' | 'first-use' | 'inspector' | 'override';
export type ReadScript = (name: ScriptName) => Promise<string>;

/** The name keeps their frames out of the page's call sites. */
export function named(...scripts: string[]): string {
  return `${scripts.join('\n;')}\n//# sourceURL=${INJECTED_RECORDER_URL}`;
}

function requestCall(eventName: string, request: InspectorRequest | OverrideRequest): string {
  return `(${String(dispatchRequest)})(${JSON.stringify(eventName)}, ${JSON.stringify(JSON.stringify(request))})`;
}

/** Each of these is a script, of which a second copy stays idle, and the call that hands it its request. */
export async function inspectorScript(read: ReadScript, request: InspectorRequest): Promise<string> {
  return named(await read('inspector'), requestCall(INSPECTOR_EVENT, request));
}

export async function overrideScript(read: ReadScript, request: OverrideRequest): Promise<string> {
  return named(await read('override'), requestCall(OVERRIDE_EVENT, { ...request, isRepeatedOnLoad: true }));
}
