import type { JSX } from 'preact';

export function SpectorButton(): JSX.Element | null {
  return null;
}
