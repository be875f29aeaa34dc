import { TraceModel } from '@paulirish/trace_engine';

/** A trace as the Performance panel's own engine reads it. */
export async function readTrace(text: string) {
  const model = TraceModel.Model.createWithAllHandlers();
  await model.parse(JSON.parse(text).traceEvents);
  const { Meta, Renderer } = model.parsedTrace()!.data;
  const processes = [...Renderer.processes].map(([pid, { threads }]) => ({
    name: Meta.processNames.get(pid)!.args.name,
    tracks: new Map([...threads.values()].map(({ name, entries }) => [name!, entries as any[]])),
  }));
  return { processes, isGeneric: Meta.traceIsGeneric, bounds: Meta.traceBounds };
}
