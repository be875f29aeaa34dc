/** An address that needs no look-up. Puppeteer's own stand-ins name a host, which Firefox then asks DNS for. */
const NOWHERE = 'data:,';

/** With what Firefox itself turns off under remote control, these leave only the page's own requests. */
const QUIET = {
  'app.normandy.enabled': false,
  'app.shield.optoutstudies.enabled': false,
  'browser.newtab.preload': false,
  'browser.safebrowsing.provider.mozilla.updateURL': '',
  'datareporting.healthreport.documentServerURI': NOWHERE,
  'doh-rollout.disable-heuristics': true,
  'extensions.blocklist.enabled': false,
  'extensions.webservice.discoverURL': NOWHERE,
  'media.gmp-manager.url': NOWHERE,
  'media.gmp-manager.chromium-update-url': NOWHERE,
  'network.sntp.pools': '',
  'network.trr.mode': 5,
  // Firefox knows this one value, and makes no attempt.
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.server': NOWHERE,
};

export const PREFERENCES = {
  ...QUIET,
  // A software renderer, or a driver on Firefox's block list, is still better than no WebGL.
  'webgl.force-enabled': true,
  // At the default height, the panel has room for little but its chart.
  'devtools.toolbox.footer.height': 420,
  // Spare processes start a moment after each one is taken, which is just when the page is loading.
  'dom.ipc.processPrelaunch.enabled': false,
};

/** A release build ignores `services.settings.server` without the first. */
export const ENVIRONMENT = { MOZ_REMOTE_SETTINGS_DEVTOOLS: '1', MOZ_CRASHREPORTER_DISABLE: '1' };
