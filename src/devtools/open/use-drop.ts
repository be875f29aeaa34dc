import { useState } from 'preact/hooks';

interface Drop {
  /** A file is being dragged over the element, and over no drop target inside it. */
  isOver: boolean;
  handlers: Record<'onDragOver' | 'onDragLeave' | 'onDrop', (event: DragEvent) => void>;
}

/** Makes an element take a dropped file. The innermost such element gets it. */
export function useDrop(onFile: (file: File) => void): Drop {
  const [isOver, setOver] = useState(false);
  const claim = (event: DragEvent): boolean => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return false;
    event.preventDefault();
    return true;
  };
  return {
    isOver,
    handlers: {
      onDragOver: (event) => setOver(claim(event)),
      onDragLeave: () => setOver(false),
      onDrop: (event) => {
        setOver(false);
        const file = claim(event) && event.dataTransfer?.files[0];
        if (file) onFile(file);
      },
    },
  };
}
