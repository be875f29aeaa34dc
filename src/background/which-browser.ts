/** For the extension's own pages and its background. */
export const IS_FIREFOX = location.protocol === 'moz-extension:';
