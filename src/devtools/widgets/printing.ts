import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

/** True in the printed document, which the browser lays out at once: nothing there may wait for a later frame. */
export const PrintingContext = createContext(false);

export function useIsPrinting(): boolean {
  return useContext(PrintingContext);
}
