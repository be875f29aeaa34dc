export interface Contents {
  hasShaderSources: boolean;
  /** The screenshot, and the pictures of textures. */
  hasPictures: boolean;
  /** Credentials, query strings and fragments. */
  hasUrlDetails: boolean;
}

export const DEFAULT_CONTENTS: Contents = { hasShaderSources: true, hasPictures: true, hasUrlDetails: false };

/** A capture's records as they may be shared. */
export function linesToShare(lines: readonly string[], _contents = DEFAULT_CONTENTS): string[] {
  return [...lines];
}
