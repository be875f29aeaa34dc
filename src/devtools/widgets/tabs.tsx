import type { JSX } from 'preact';
import { onKeys } from './keys.ts';

interface TabsProps<Tab> {
  label: string;
  tabs: readonly Tab[];
  selected: Tab;
  onSelect: (tab: Tab) => void;
}

export function Tabs<Tab extends { id: string; title: string; count?: number }>(
  props: TabsProps<Tab>,
): JSX.Element {
  const { label, tabs, selected, onSelect } = props;
  const step = (by: number) => (event: KeyboardEvent) => {
    const index = (tabs.indexOf(selected) + by + tabs.length) % tabs.length;
    onSelect(tabs[index]!);
    (event.currentTarget as HTMLElement).querySelectorAll('button')[index]?.focus();
  };
  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={label}
      onKeyDown={onKeys({ ArrowLeft: step(-1), ArrowRight: step(1) })}
    >
      {tabs.map((tab) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          data-tab={tab.id}
          aria-selected={tab === selected}
          tabIndex={tab === selected ? 0 : -1}
          onClick={() => onSelect(tab)}
        >
          {tab.title}
          {Boolean(tab.count) && <span class="count">{tab.count}</span>}
        </button>
      ))}
    </div>
  );
}
