import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useIsPrinting } from './printing.ts';

export interface Size {
  widthPx: number;
  heightPx: number;
}

/** Null until the element has been laid out. A hidden element keeps its last size. */
export function useSize(ref: RefObject<HTMLElement | null>): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  const isPrinting = useIsPrinting();
  useLayoutEffect(() => {
    const element = ref.current!;
    const measure = (): void => {
      if (element.clientWidth > 0) setSize({ widthPx: element.clientWidth, heightPx: element.clientHeight });
    };
    if (isPrinting) return measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}
