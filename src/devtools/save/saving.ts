import { signal } from '@preact/signals';
import { type Contents, DEFAULT_CONTENTS } from '../../capture/sharing.ts';
import { messageOf } from '../../message-of.ts';
import type { PanelState } from '../state/panel-state.ts';
import { saveReport, type SaveStage } from './save-report.ts';

/** What the Save button and the save dialog share. */
export class Saving {
  /** What is left out stays left out, for the one click too. */
  contents = DEFAULT_CONTENTS;
  readonly stage = signal<SaveStage | null>(null);
  readonly failure = signal<string | null>(null);
  #skip = new AbortController();

  async saveReport(panel: PanelState): Promise<void> {
    if (this.stage.value) return;
    this.#skip = new AbortController();
    this.failure.value = null;
    try {
      await saveReport(panel.session, {
        contents: this.contents,
        contextIndex: panel.pickedContext.value?.index,
        skipInspection: this.#skip.signal,
        onStage: (stage) => (this.stage.value = stage),
      });
    } catch (error) {
      this.failure.value = `The report could not be saved: ${messageOf(error)}`;
    }
    this.stage.value = null;
  }

  /** The details of URLs have to be asked for each time. */
  rememberOmissions(contents: Contents): void {
    this.contents = { ...contents, hasUrlDetails: false };
  }

  skipInspection(): void {
    this.#skip.abort();
  }
}
