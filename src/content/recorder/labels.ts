/** Reads a property without running a getter of the page's. */
export function ownValue(owner: unknown, key: string): unknown {
  return owner ? Object.getOwnPropertyDescriptor(owner, key)?.value : undefined;
}

/** The name that an app has given a GL object for Spector.js. */
export function labelOf(object: object | undefined): string {
  const metadata = ownValue(object, '__SPECTOR_Metadata');
  const name = ownValue(metadata, 'name') ?? ownValue(metadata, 'textureKey');
  return typeof name === 'string' ? name.slice(0, 200) : '';
}
