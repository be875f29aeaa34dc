/**
 * The on-page control. It is styled through the CSSOM and built without markup, which the strictest CSP and Trusted
 * Types allow. It changes only when it is pressed, so it costs the recorded frames nothing.
 */
import { download } from '../devtools/save/download.ts';
import { messageOf } from '../message-of.ts';
import type { PageRecording } from './page-recording.ts';
import type { Corner, RecordingOptions, RecordingState } from './types.ts';

export const CORNERS: readonly Corner[] = ['bottom-right', 'bottom-left', 'top-left', 'top-right'];

const STATE_WORDS: Record<RecordingState, string> = {
  recording: 'Recording',
  stopped: 'Stopped',
  full: 'Stopped: the recording is full',
  yielded: 'Another Hitchscope is recording',
};

/** A game listens for these on the window, and must not take a press of ours for one of its own. */
const KEPT_EVENTS =
  'pointerdown pointerup mousedown mouseup touchstart touchend click dblclick contextmenu keydown keyup'.split(
    ' ',
  );

const HOST_STYLE =
  'all: initial; position: fixed; z-index: 2147483647; pointer-events: none; contain: content';
const BAR_STYLE = `display: grid; grid-template-columns: auto auto auto; gap: 4px; padding: 6px; border-radius: 10px;
  border: 1px solid #777; background: #202124; color: #fff; font: 14px/1.3 system-ui, sans-serif; direction: ltr;
  color-scheme: dark; -webkit-user-select: none; user-select: none`;
/** No wider than the buttons, whatever it says. */
const STATUS_STYLE =
  'grid-column: 1 / -1; width: 0; min-width: 100%; font-size: 12px; overflow-wrap: anywhere';
/** 44 px is a fingertip. */
const BUTTON_STYLE = `min-width: 44px; min-height: 44px; padding: 0 12px; border: 1px solid transparent;
  border-radius: 6px; background: #3c4043; color: inherit; font: inherit; cursor: pointer; pointer-events: auto;
  touch-action: manipulation`;

function styled(tagName: string, style: string, text = ''): HTMLElement {
  const element = document.createElement(tagName);
  element.style.cssText = style;
  element.textContent = text;
  return element;
}

class Control {
  readonly #recording: PageRecording;
  readonly #onSave: RecordingOptions['onSave'];
  readonly #host = document.createElement('hitchscope-control');
  readonly #status = styled('div', STATUS_STYLE);
  readonly #inspectButton = this.#button('Inspect', 'Inspect a frame', () =>
    this.#run(() => this.#inspect()),
  );
  readonly #saveButton = this.#button('Save', 'Save the capture', () => this.#run(() => this.#save()));
  #corner: Corner;
  #isBusy = false;

  constructor(recording: PageRecording, corner: Corner, onSave: RecordingOptions['onSave']) {
    this.#recording = recording;
    this.#onSave = onSave;
    this.#corner = corner;
    const bar = styled('div', BAR_STYLE);
    bar.setAttribute('role', 'region');
    bar.setAttribute('aria-label', 'Hitchscope');
    this.#status.setAttribute('role', 'status');
    const moveButton = this.#button('Move', 'Move to the next corner', () =>
      this.#place(CORNERS[(CORNERS.indexOf(this.#corner) + 1) % CORNERS.length]!),
    );
    bar.append(this.#status, this.#inspectButton, this.#saveButton, moveButton);
    this.#host.attachShadow({ mode: 'open' }).append(bar);
    for (const type of KEPT_EVENTS)
      bar.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    // The app keeps the keyboard, or its next Space would press our button again.
    bar.addEventListener('mousedown', (event) => event.preventDefault());
    this.#place(corner);
    this.#show(STATE_WORDS[recording.state]);
    recording.onChange = () =>
      recording.isDismissed ? this.#host.remove() : this.#show(STATE_WORDS[recording.state]);
    // Beside the body, where none of the page's layout or selectors reach, and after it, to be last in tab order.
    const attach = (): void => void (recording.isDismissed || document.documentElement.append(this.#host));
    if (document.body) attach();
    else document.addEventListener('DOMContentLoaded', attach, { once: true });
  }

  #button(text: string, label: string, onPress: () => unknown): HTMLElement {
    const button = styled('button', BUTTON_STYLE, text);
    button.setAttribute('aria-label', label);
    button.addEventListener(
      'click',
      () => void (button.getAttribute('aria-disabled') === 'true' || onPress()),
    );
    return button;
  }

  #place(corner: Corner): void {
    this.#corner = corner;
    const sides = corner.split('-').map((side) => `${side}: calc(8px + env(safe-area-inset-${side}, 0px))`);
    this.#host.style.cssText = [...HOST_STYLE.split(';'), ...sides]
      .map((rule) => `${rule} !important`)
      .join(';');
  }

  #show(text: string): void {
    this.#status.textContent = `Hitchscope · ${text}`;
    const { state, hasCapture } = this.#recording;
    const usable = [
      [this.#inspectButton, state === 'recording'],
      [this.#saveButton, hasCapture],
    ] as const;
    for (const [button, isUsable] of usable) {
      // Unlike `disabled`, this leaves the focus where it is.
      button.setAttribute('aria-disabled', String(this.#isBusy || !isUsable));
      button.style.opacity = this.#isBusy || !isUsable ? '0.5' : '';
    }
  }

  async #run(action: () => Promise<string>): Promise<void> {
    this.#isBusy = true;
    const outcome = await action().catch((error: unknown) => `Failed: ${messageOf(error).slice(0, 200)}`);
    this.#isBusy = false;
    this.#show(`${outcome} ${STATE_WORDS[this.#recording.state]}`);
  }

  async #inspect(): Promise<string> {
    this.#show('Inspecting a frame…');
    return (await this.#recording.inspect()) ? 'Inspected.' : 'Nothing drew.';
  }

  async #save(): Promise<string> {
    if (!this.#recording.isInspected) await this.#inspect();
    this.#show('Saving…');
    const file = await this.#recording.save();
    if (this.#onSave) await this.#onSave(file);
    else download(file.name, new Blob([file.bytes]));
    return `${this.#onSave ? 'Handed over' : 'Saved'} ${Math.ceil(file.bytes.length / 1000)} kB.`;
  }
}

/** Does nothing in a worker, or under an adapter that only imitates a document. */
export function showControl(
  recording: PageRecording,
  { control = CORNERS[0]!, onSave }: RecordingOptions,
): void {
  if (control && typeof document.documentElement?.attachShadow === 'function')
    void new Control(recording, control, onSave);
}
