import type { JSX } from 'preact';

export function Compare(): JSX.Element | null {
  return null;
}
