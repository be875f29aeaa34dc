/**
 * Preact keeps a page's text from being markup, but one direction mark in a program's name would still turn the
 * rest of our sentence around. Importing this has every such mark drawn as its escape.
 */
import { options, type VNode } from 'preact';
import { escapeControls } from '../report/terminal.ts';

/** Embeddings, overrides and isolates. The marks that right-to-left text needs reach no further than themselves. */
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;

function plain(child: unknown): unknown {
  if (Array.isArray(child)) return child.map(plain);
  return typeof child === 'string' ? child.replace(REORDERING, escapeControls) : child;
}

const earlierHook = options.vnode?.bind(options);
options.vnode = (vnode: VNode) => {
  const { props } = vnode;
  if (props.children) props.children = plain(props.children) as typeof props.children;
  earlierHook?.(vnode);
};
