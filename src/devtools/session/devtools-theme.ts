import { type ReadonlySignal, signal } from '@preact/signals';
import type { Theme } from '../state/panel-state.ts';

type ThemeListener = (themeName: string) => void;

declare const chrome: {
  devtools: {
    panels: {
      themeName: string;
      /** Chromium. */
      setThemeChangeHandler?(listener: ThemeListener): void;
      /** Firefox. */
      onThemeChanged?: { addListener(listener: ThemeListener): void };
    };
  };
};

export function devtoolsTheme(): ReadonlySignal<Theme> {
  const { panels } = chrome.devtools;
  const theme = signal<Theme>('light');
  const follow: ThemeListener = (themeName) => (theme.value = themeName === 'dark' ? 'dark' : 'light');
  follow(panels.themeName);
  panels.setThemeChangeHandler?.(follow);
  panels.onThemeChanged?.addListener(follow);
  return theme;
}
