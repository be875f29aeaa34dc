/** The pipeline collector: from captures to the list that the warm-up script works through. */
import { bareText } from '../capture/url-details.ts';
import { identityOf, programName } from '../analysis/program-names.ts';
import { finish, type Steps } from '../analysis/steps.ts';
import type { Capture } from '../capture/capture.ts';
import type { Context, Link, Mark, Pipeline } from '../capture/model.ts';
import { whyInexact } from '../capture/shared-sources.ts';
import { firstIndexWhere, frameIndexAt, type List } from '../capture/timeline.ts';
import { driverOf, LIST_FORMAT, LIST_VERSION } from './facts.ts';
import { linkId, linkOf, listedState, pipelineId } from './identity.ts';
import { WarmupListError } from './list.ts';
import { type ListOptions, mergeWarmupLists } from './merge.ts';
import type { WarmupList } from './types.ts';

type ListInput = Pick<Capture, 'contexts'> | WarmupList;

/** The setup of a program that was made before the recorder arrived is unknown, so it could never match. */
function isListable({ program, vertexSource, fragmentSource }: Link): boolean {
  return !program.isPreexisting && vertexSource !== '' && fragmentSource !== '';
}

function hasProbe(context: Context): boolean {
  return context.document.contexts.some(
    (other) =>
      other !== context &&
      other.api !== '2d' &&
      other.totals.draws === 0 &&
      other.api === context.api &&
      other.attributes.join() === context.attributes.join(),
  );
}

/** A frame that ends in a rest lasts for as long as the page does nothing, so it doesn't count. */
function isDrawnAtOnce(link: Link, pipeline: Pipeline): boolean {
  const { frames } = link.program.context.document;
  const index = frameIndexAt(frames, link.atMs);
  return index === frameIndexAt(frames, pipeline.atMs) && frames[index]?.isRested === false;
}

/** The name of the latest mark, or empty text before any. */
export function zoneAt(marks: List<Mark>, atMs: number): string {
  const end = firstIndexWhere(marks, (mark) => mark.atMs > atMs);
  return end > 0 ? marks.at(end - 1)!.name : '';
}

/** With repeats, which merging removes. */
function* listOf(context: Context, zoneMarks: readonly string[]): Steps<WarmupList> {
  const { api, attributes, elementId, extensions, document } = context;
  const marks =
    zoneMarks.length === 0 ? document.marks : document.marks.filter(({ name }) => zoneMarks.includes(name));
  // The list ships to players. A name that the user gave must stay as the page will ask for it.
  const zoneOf = (atMs: number): string =>
    zoneMarks.length > 0 ? zoneAt(marks, atMs) : bareText(zoneAt(marks, atMs));
  const links = document.links.filter((link) => link.program.context === context && isListable(link));
  // Both read whole sources, and keep their answers.
  for (const link of links) {
    const why = whyInexact(link.vertexSource) ?? whyInexact(link.fragmentSource);
    if (why) {
      throw new WarmupListError(
        `The capture was saved ${why}, and a warm-up needs every shader exactly as the page gave it. Save it with everything in, or make it with "hitchscope record".`,
      );
    }
    linkId(link);
    identityOf(link);
    yield;
  }
  const linkIndexes = new Map(links.map((link, index) => [link, index]));
  const linkCounts = new Map<string, number>();
  return {
    format: LIST_FORMAT,
    version: LIST_VERSION,
    stamp: { gpu: context.renderer, driver: driverOf(document.userAgent), appVersion: null },
    heldZones: [],
    contexts: [{ api, attributes, elementId, extensions, hasProbe: hasProbe(context) }],
    sources: links.flatMap(({ vertexSource, fragmentSource }) => [vertexSource, fragmentSource]),
    programs: links.map((link, index) => {
      const id = linkId(link);
      const copies = (linkCounts.get(id) ?? 0) + 1;
      linkCounts.set(id, copies);
      const name = bareText(identityOf(link).name || programName(link.program));
      return {
        id,
        name,
        context: 0,
        vertex: index * 2,
        fragment: index * 2 + 1,
        ...link.setup,
        copies,
        zones: [zoneOf(link.atMs)],
      };
    }),
    pipelines: document.pipelines.flatMap((pipeline) => {
      const link = linkOf(pipeline);
      const program = link && linkIndexes.get(link);
      if (!link || program === undefined) return [];
      // A pipeline that was warmed for this capture says nothing of what it costs cold.
      const costMs = document.warmupNotes.length > 0 ? null : pipeline.gpuMs;
      return {
        id: pipelineId(link, pipeline),
        program,
        state: listedState(pipeline),
        zones: [zoneOf(pipeline.atMs)],
        costMs,
        isDrawnAtOnce: isDrawnAtOnce(link, pipeline),
      };
    }),
  };
}

/** Takes captures, and lists that were exported earlier. Throws a `WarmupListError` if their versions clash. */
export function* warmupListSteps(inputs: readonly ListInput[], options: ListOptions): Steps<WarmupList> {
  // A capture is split at every zone that the result holds back.
  const zoneMarks = [
    ...(options.zoneMarks ?? []),
    ...inputs.flatMap((input) => ('format' in input ? input.heldZones : [])),
  ];
  const lists: WarmupList[] = [];
  for (const input of inputs) {
    if ('format' in input) lists.push(input);
    else {
      for (const context of input.contexts)
        if (context.api !== '2d' && context.totals.draws > 0) lists.push(yield* listOf(context, zoneMarks));
    }
  }
  return yield* mergeWarmupLists(lists, options);
}

export function buildWarmupList(inputs: readonly ListInput[], options: ListOptions = {}): WarmupList {
  return finish(warmupListSteps(inputs, options));
}
