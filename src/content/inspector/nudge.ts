import { realm } from '../realm.ts';

/** Sends the events on which pages that draw on demand usually draw. */
export function nudge(): void {
  if (realm() === 'worker') return;
  window.dispatchEvent(new Event('resize'));
  for (const canvas of document.querySelectorAll('canvas')) {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const place = { bubbles: true, clientX: x + width / 2, clientY: y + height / 2 };
    canvas.dispatchEvent(
      new PointerEvent('pointermove', { ...place, pointerType: 'mouse', isPrimary: true }),
    );
    canvas.dispatchEvent(new MouseEvent('mousemove', place));
  }
}
