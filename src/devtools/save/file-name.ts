import type { Capture } from '../../capture/capture.ts';

/** Such as `hitchscope-example.com-2027-01-02-1430`. Of the page, only its host is in it. */
export function fileStem({ documents }: Capture): string {
  const url = documents.findLast(({ realm }) => realm === 'page')?.url ?? '';
  const host = URL.canParse(url) ? new URL(url).hostname.replace(/[^\w.-]/g, '').slice(0, 60) : '';
  const now = new Date();
  const localTime = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  return ['hitchscope', host, localTime.slice(0, 10), localTime.slice(11, 16).replace(':', '')]
    .filter(Boolean)
    .join('-');
}
