import { signal } from '@preact/signals';
import { type OpenedCapture, openCaptureFile } from '../../capture/file.ts';
import { messageOf } from '../../message-of.ts';
import { type ReportSettings, settingsOfReport } from '../save/report-page.ts';

export interface NamedCapture extends OpenedCapture {
  name: string;
  /** Those of the report that it came in. */
  settings?: ReportSettings;
}

/** Opens one file at a time. A file that can't be read gives a message, and changes nothing else. */
export class CaptureOpener {
  /** The name of the file that is being read. */
  readonly pendingName = signal<string | null>(null);
  readonly failure = signal<string | null>(null);
  readonly #onOpen: (opened: NamedCapture) => void;
  #lastSerial = 0;

  constructor(onOpen: (opened: NamedCapture) => void) {
    this.#onOpen = onOpen;
  }

  /** A later call overtakes an earlier one. */
  async open(name: string, source: Blob | Promise<Blob>): Promise<void> {
    const serial = ++this.#lastSerial;
    this.pendingName.value = name;
    this.failure.value = null;
    try {
      const file = await source;
      const opened = { name, ...(await openCaptureFile(file)), settings: await settingsOfReport(file) };
      if (serial === this.#lastSerial) this.#onOpen(opened);
    } catch (error) {
      if (serial === this.#lastSerial)
        this.failure.value = `${name} can’t be read: ${messageOf(error).replace(/\.$/, '')}.`;
    }
    if (serial === this.#lastSerial) this.pendingName.value = null;
  }
}
