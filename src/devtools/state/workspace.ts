import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { CaptureOpener, type NamedCapture } from '../open/named-capture.ts';
import { Saving } from '../save/saving.ts';
import type { RecentCaptures } from '../session/recent-captures.ts';
import { SavedSession } from '../session/saved-session.ts';
import type { Session } from '../session/session.ts';
import { PanelState, type Theme } from './panel-state.ts';

export interface KeptCaptures extends RecentCaptures {
  readonly bounds: { count: number; bytes: number };
}

interface WorkspaceParts {
  theme: ReadonlySignal<Theme>;
  /** Only in DevTools. */
  liveSession?: Session;
  /** Only in the extension. */
  recent?: KeptCaptures;
}

/** One window of Hitchscope: the live recording, a saved capture in front of it, or neither yet. */
export class Workspace {
  readonly theme: ReadonlySignal<Theme>;
  readonly recent: KeptCaptures | undefined;
  /** It goes on recording while a saved capture is showing. */
  readonly live: PanelState | undefined;
  readonly opener = new CaptureOpener((opened) => this.show(opened));
  readonly saving = new Saving();
  readonly #saved = signal<{ name: string; panel: PanelState } | null>(null);

  readonly savedName = computed(() => this.#saved.value?.name ?? null);
  readonly shown = computed(() => this.#saved.value?.panel ?? this.live);

  constructor({ theme, liveSession, recent }: WorkspaceParts) {
    this.theme = theme;
    this.recent = recent;
    this.live = liveSession && new PanelState(liveSession, theme);
  }

  show(opened: NamedCapture): void {
    const panel = new PanelState(new SavedSession(opened), this.theme);
    panel.pickContext(opened.capture.contexts[opened.settings?.contextIndex ?? -1] ?? null);
    panel.showView('summary');
    this.opener.failure.value = null;
    this.#saved.value = { name: opened.name, panel };
  }

  closeSaved(): void {
    this.#saved.value = null;
  }
}

export const WorkspaceContext = createContext<Workspace | null>(null);

export function useWorkspace(): Workspace {
  return useContext(WorkspaceContext)!;
}
