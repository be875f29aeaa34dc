/** A tab's `problem` when the user has withheld sites from the extension. The panel shows it in full. */
export const NO_SITE_ACCESS =
  'Hitchscope has not been allowed on all sites, and this one is out of its reach. In Firefox, open about:addons, ' +
  'pick Hitchscope, and under “Permissions and data” switch on “Access your data for all websites”. In Chrome, ' +
  'open its details in chrome://extensions and set “Site access” to “On all sites”. Then reload the page.';
