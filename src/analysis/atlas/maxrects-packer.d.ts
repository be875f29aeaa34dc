// The package's `main` is a UMD file that Node takes for an empty module, and its module build has no types.
declare module 'maxrects-packer/dist/maxrects-packer.mjs' {
  export { MaxRectsBin } from 'maxrects-packer/dist/maxrects-bin';
}
