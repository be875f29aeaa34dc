// Text that acts wherever it is not escaped. What runs sets `globalThis.pwned`; whatever links or loads
// has "pwned" in its address, which is relative or can't resolve. Every secret starts with "SECRET-".
window.PAYLOADS = {
  html: `"'><img src=pwned onerror=globalThis.pwned=1></script><script>globalThis.pwned=1</script><!--`,
  markdown: '![i](pwned) [l](pwned) @pwned #1 a|b `c` ``` **d** www.pwned.invalid http://pwned.invalid \\',
  blocks: 'x\n\n# pwned\n- [x] pwned\r\n| a | b |\n```\n<h1>pwned</h1>\n[r]: pwned\n::error::pwned',
  terminal: '\x1b[2J\x1b]8;;pwned\x07x\x1b]8;;\x1b\\\x9b31m\x9d0;t\x9c\u202eabc\u2066\u200f\u061c\b\x7f',
  script: `'"\`\${globalThis.pwned=1}*/globalThis.pwned=1;/*\u2028globalThis.pwned=1\u2029$&$'\\`,
};

/** One of each kind in 80 characters, which is all that is kept of a program's name. */
window.SHORT_PAYLOAD = '<img src=pwned>![i](pwned)|`@pwned\x1b[2J\x9b\u202e</script>\'"${pwned=1}*/\n# h';
window.ALL_PAYLOADS = [SHORT_PAYLOAD, ...Object.values(PAYLOADS)].join(' ');
