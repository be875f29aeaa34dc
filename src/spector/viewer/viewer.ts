/** Spector.js's own result view, in a frame of the panel. */
import library from 'spectorjs';
import { messageOf } from '../../message-of.ts';
import { joinCapture } from '../capture-parts.ts';
import type { ViewerMessage } from '../protocol.ts';

function tellPanel(message: ViewerMessage): void {
  parent.postMessage(message, location.origin);
}

function show(parts: string[]): void {
  const view = new library.EmbeddedFrontend.ResultView(document.body);
  view.resultViewMenuComponent.onCloseClicked.add(() => tellPanel({ type: 'close' }));
  view.display();
  view.addCapture(joinCapture(parts));
  document.body.focus();
}

addEventListener('message', ({ origin, data }: MessageEvent<string[]>) => {
  try {
    if (origin === location.origin) show(data);
  } catch (error) {
    tellPanel({ type: 'failed', reason: messageOf(error) });
  }
});
addEventListener('keydown', ({ key }) => key === 'Escape' && tellPanel({ type: 'close' }));
