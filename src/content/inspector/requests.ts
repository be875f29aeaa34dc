/** What the panel and the CLI can ask of the inspector. Every document of the tab hears each request. */
export type InspectorRequest =
  /** Records the next few frames in full. The result arrives in the capture. */
  | { type: 'inspect' }
  /** Gives up an inspection that has not seen a frame yet. */
  | { type: 'cancel' }
  /** Sends the events on which pages that draw on demand usually draw. */
  | { type: 'nudge' }
  /** Marks draws on the page for a moment. `drawIndexes` count a frame's draws, and it had `drawCount`. */
  | { type: 'highlight'; documentId: string; contextId: number; drawIndexes: number[]; drawCount: number }
  /** Sends these textures' pictures at full size. */
  | { type: 'readPictures'; documentId: string; contextId: number; textureIds: number[] };

export type RequestOf<Type extends InspectorRequest['type']> = Extract<InspectorRequest, { type: Type }>;
