/**
 * Returns whether it worked, which takes a recent click or key press. DevTools' permissions policy keeps
 * `navigator.clipboard` from a panel's frame; the older command is not covered by it.
 */
export function copyText(text: string): boolean {
  let isCopied = false;
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    isCopied = event.clipboardData !== null;
  };
  document.addEventListener('copy', fill);
  document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isCopied;
}
