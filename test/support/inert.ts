import MarkdownIt from 'markdown-it';

/** All that may act on a terminal, but for the line feeds of the output itself. */
export const CONTROLS = /(?!\n)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u;

export const markdown = new MarkdownIt({ html: true, linkify: true });

/** What in a Markdown text would be a link, an image or an element, or what GitHub would make a link of. */
export function activeParts(text: string): string[] {
  return markdown
    .parse(text, {})
    .flatMap((token) => [token, ...(token.children ?? [])])
    .filter(
      ({ type, content }) =>
        /^(link_open|image|html_|fence|code_block|hr)/.test(type) ||
        (type === 'text' && /@\w|#\d|www\./.test(content)),
    )
    .map(({ type, content }) => `${type} ${content}`);
}
