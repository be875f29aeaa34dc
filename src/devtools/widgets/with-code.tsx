import type { JSX } from 'preact';

/** Text in which code stands between backticks. */
export function WithCode({ text }: { text: string }): JSX.Element {
  return (
    <>{text.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
  );
}
