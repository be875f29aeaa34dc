import { type ReadonlySignal, signal } from '@preact/signals';
import type { Theme } from '../state/panel-state.ts';

/** For a page outside DevTools. */
export function systemTheme(): ReadonlySignal<Theme> {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const read = (): Theme => (dark.matches ? 'dark' : 'light');
  const theme = signal(read());
  dark.addEventListener('change', () => (theme.value = read()));
  return theme;
}
