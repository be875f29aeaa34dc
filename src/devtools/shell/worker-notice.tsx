import type { JSX } from 'preact';

export function WorkerNotice(): JSX.Element | null {
  return null;
}
