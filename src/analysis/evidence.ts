import type { Link, Pipeline, Resize, TimedCall } from '../capture/model.ts';
import type { CallKind } from '../capture/schema.ts';
import type { Basis, Cause, Evidence } from './hitch.ts';

export const CAUSE_OF_CALL: Record<CallKind, Cause> = {
  compile: 'compile',
  upload: 'upload',
  allocate: 'upload',
  sync: 'sync',
  resize: 'resize',
};

export function callEvidence(call: TimedCall): Evidence {
  const { atMs, method, bytes, source, url } = call;
  return {
    cause: CAUSE_OF_CALL[call.kind],
    basis: 'measured',
    how: 'call',
    atMs,
    contextIndex: call.context.index,
    programIndex: call.program?.index,
    textureIndex: call.texture?.index,
    stackIndex: call.stack?.index,
    method,
    calls: 1,
    bytes,
    imageSize: call.imageSize,
    source,
    url,
  };
}

export function firstDrawEvidence(pipeline: Pipeline, basis: Basis): Evidence {
  const { program, atMs, stack } = pipeline;
  return {
    cause: 'compile',
    basis,
    how: 'firstDraw',
    atMs,
    contextIndex: program.context.index,
    programIndex: program.index,
    pipelineIndex: program.pipelines.indexOf(pipeline),
    stackIndex: stack?.index,
  };
}

export function linkEvidence({ program, atMs, stack }: Link): Evidence {
  const indexes = {
    contextIndex: program.context.index,
    programIndex: program.index,
    stackIndex: stack?.index,
  };
  return { cause: 'compile', basis: 'inferred', how: 'aftermath', atMs, method: 'linkProgram', ...indexes };
}

export function resizeEvidence({ context, atMs, stack }: Resize): Evidence {
  return {
    cause: 'resize',
    basis: 'inferred',
    how: 'aftermath',
    atMs,
    contextIndex: context.index,
    stackIndex: stack?.index,
  };
}
