/** The query makes the bundler include the file a second time. */
declare module '*/hottest.ts?webgl1' {
  export const hottestMethods: import('../wrappers.ts').MethodTable;
}
