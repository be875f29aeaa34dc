import type { Bounds, InspectedFrame, Inspection } from './inspection.ts';
import type { Context } from './model.ts';
import type { EventOf } from './schema.ts';
import { type References, StepDecoder } from './step-decoder.ts';

type InspectionEvent = EventOf<'inspectionPart' | 'drawBounds' | 'textureSampled' | 'inspection'>;

interface Arriving {
  names: string[];
  lists: number[][];
  bounds: Map<number, Bounds>;
  sampled: Inspection['sampled'];
}

/** Gathers one document's inspections from their parts. One that lost a part to a gap is left out. */
export class InspectionReader {
  readonly #references: References;
  readonly #arriving = new Map<number, Arriving>();

  constructor(references: References) {
    this.#references = references;
  }

  add(event: InspectionEvent, context: Context, atMs: number): void {
    const parts: Arriving = this.#arriving.get(event.inspectionId) ?? {
      names: [],
      lists: [],
      bounds: new Map(),
      sampled: new Map(),
    };
    this.#arriving.set(event.inspectionId, parts);
    switch (event.type) {
      case 'inspectionPart':
        for (const name of event.names) parts.names.push(name);
        for (const list of event.lists) parts.lists.push(list);
        return;
      case 'drawBounds':
        for (let row = 0; row < event.cells.length; row += 5)
          parts.bounds.set(event.cells[row]!, event.cells.slice(row + 1, row + 5) as unknown as Bounds);
        return;
      case 'textureSampled':
        parts.sampled.set(
          this.#references.texture(event.textureId, context),
          event.area ?? { share: null, reason: event.reason, isData: event.isData },
        );
        return;
      case 'inspection':
        this.#arriving.delete(event.inspectionId);
        if (parts.lists.length === event.listCount)
          context.inspections.push(this.#assemble(event, parts, context, atMs));
    }
  }

  /** Frames are decoded when they are first read, which the background never does. */
  #assemble(event: EventOf<'inspection'>, parts: Arriving, context: Context, atMs: number): Inspection {
    const measuredIndex = event.frames.findIndex(({ isMeasured }) => isMeasured);
    let frames: InspectedFrame[] | undefined;
    const decode = (): InspectedFrame[] => {
      const decoder = new StepDecoder(parts.names, parts.lists, this.#references, context);
      const decoded = event.frames.map((frame) => decoder.frame(frame));
      for (const draw of decoded[measuredIndex]?.draws ?? []) draw.bounds = parts.bounds.get(draw.index);
      return decoded;
    };
    return {
      context,
      atMs,
      blockedMs: event.blockedMs,
      sampled: parts.sampled,
      get frames() {
        return (frames ??= decode());
      },
      get frame() {
        return this.frames.at(measuredIndex)!;
      },
    };
  }
}
