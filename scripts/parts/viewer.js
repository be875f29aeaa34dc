export const needs = ['warmup'];

export async function build() {}
