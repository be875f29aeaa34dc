import './scene.js';

onmessage = self.serveScene;
