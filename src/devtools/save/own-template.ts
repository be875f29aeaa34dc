/** Stands in for template.ts inside the viewer's page. What the browser or its extensions added is left out. */
export function reportTemplate(): Promise<string> {
  const markupOf = (part: Element): string[] =>
    Array.from(part.querySelectorAll('[data-template]'), ({ outerHTML }) => outerHTML);
  const lines = [
    '<!doctype html>',
    '<html lang="en">',
    ...markupOf(document.head),
    '<title>Hitchscope</title>',
    '<div id="root"></div>',
    ...markupOf(document.body),
  ];
  return Promise.resolve(`${lines.join('\n')}\n`);
}
