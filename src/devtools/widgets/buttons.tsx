import type { ComponentChildren, JSX } from 'preact';

/** Strokes on a 16 × 16 grid. */
const ICON_PATHS = {
  reload: 'M13 8a5 5 0 1 1-1.6-3.7L13 6M13 2.5V6H9.5',
  clear: 'M2.5 8a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M4.2 4.2l7.6 7.6',
  settings:
    'M2 5h6M11 5h3M8 5a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M2 11h3M8 11h6M5 11a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0',
  inspect: 'M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M10.3 10.3L14 14',
  zoomIn: 'M3.5 8h9M8 3.5v9',
  zoomOut: 'M3.5 8h9',
  delete: 'M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5v9h7v-9M7 7v4M9 7v4',
  save: 'M8 2.5v8M5 7.5l3 3l3-3M3 11v2.5h10V11',
  open: 'M2 12.5v-9h4l1.5 1.5H14v7.5z',
  more: 'M4.5 6.5L8 10l3.5-3.5',
  back: 'M13 8H3.5M7.5 4l-4 4l4 4',
  print: 'M4.5 6V2.5h7V6M4.5 11.5H2V6h12v5.5h-2.5M4.5 9.5h7v4h-7z',
  close: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
} as const;

interface ToolButtonProps {
  /** The tooltip; also the button's name, where it has no text. */
  title: string;
  icon?: keyof typeof ICON_PATHS;
  isPressed?: boolean;
  /** Greys the button out, and takes the tooltip's place. It can still be focused, so that this can be heard. */
  whyUnavailable?: string;
  onClick: () => void;
  children?: ComponentChildren;
}

export function ToolButton(props: ToolButtonProps): JSX.Element {
  const { title, icon, isPressed, whyUnavailable, onClick, children } = props;
  return (
    <button
      type="button"
      class="tool-button"
      title={whyUnavailable ?? title}
      aria-pressed={isPressed}
      aria-disabled={whyUnavailable ? true : undefined}
      onClick={whyUnavailable ? undefined : onClick}
    >
      {icon && (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICON_PATHS[icon]} />
        </svg>
      )}
      {children && <span>{children}</span>}
    </button>
  );
}

export function PrimaryButton(props: { onClick: () => void; children: ComponentChildren }): JSX.Element {
  return <button type="button" class="primary-button" {...props} />;
}

/** A filter that is in force, with a button that lifts it. */
export function Chip(props: { text: string; clearTitle: string; onClear: () => void }): JSX.Element {
  return (
    <span class="chip">
      <span title={props.text}>{props.text}</span>
      <ToolButton title={props.clearTitle} icon="close" onClick={props.onClear} />
    </span>
  );
}
