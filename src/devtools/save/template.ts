/** The viewer's page, which the build makes first. It is loaded only when a report is saved. */
export async function reportTemplate(): Promise<string> {
  return (await import('../../../dist/viewer/index.html?raw')).default;
}
