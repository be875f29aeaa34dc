import browser from 'webextension-polyfill';

// DevTools loads the panel's page when it is first picked. Until then, nothing arms the tab.
void browser.devtools.panels.create('Hitchscope', '/icon-32.png', '/src/devtools/panel.html');
