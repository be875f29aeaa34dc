/** Long enough for the browser to have begun reading it. */
const URL_LIFETIME_MS = 60_000;

export function download(fileName: string, content: string | Blob): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}
