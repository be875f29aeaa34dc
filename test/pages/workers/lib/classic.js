importScripts('scene.js');
onmessage = self.serveScene;
