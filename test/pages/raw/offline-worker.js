// Answers navigations itself, so no response header reaches the page.
self.addEventListener('fetch', (event) => {
  if (!event.request.url.endsWith('/offline')) return;
  const html = '<body><script src="scene.js"></script><script>makeScene().draw(9)</script>';
  event.respondWith(new Response(html, { headers: { 'Content-Type': 'text/html' } }));
});
