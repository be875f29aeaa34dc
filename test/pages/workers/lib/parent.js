const child = new Worker('classic.js');
onmessage = ({ data }) => child.postMessage(data, data.canvas ? [data.canvas] : []);
child.onmessage = ({ data }) => postMessage(data);
