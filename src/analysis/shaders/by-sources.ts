import type { Context, Link } from '../../capture/model.ts';

/** Calls `read` once for each pair of sources in a context, since a page may link one large text many times. */
export function bySources<Value>(read: (link: Link) => Value): (link: Link) => Value {
  const contexts = new WeakMap<Context, Map<string, Map<string, Value>>>();
  // Looking up a long text may compare it with others of its length.
  const byLink = new WeakMap<Link, Value>();
  return (link) => {
    if (byLink.has(link)) return byLink.get(link)!;
    const { program, vertexSource, fragmentSource } = link;
    const byVertex = contexts.get(program.context) ?? new Map<string, Map<string, Value>>();
    const byFragment = byVertex.get(vertexSource) ?? new Map<string, Value>();
    contexts.set(program.context, byVertex.set(vertexSource, byFragment));
    if (!byFragment.has(fragmentSource)) byFragment.set(fragmentSource, read(link));
    byLink.set(link, byFragment.get(fragmentSource)!);
    return byLink.get(link)!;
  };
}
