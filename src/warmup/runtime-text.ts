/** The runtime's classic build, for bundles that write warm-up scripts. The build makes it before them. */
export { default as WARMUP_RUNTIME_TEXT } from '../../dist/warmup/runtime.js?raw';
