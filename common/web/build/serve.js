// `make serve`: shows a folder to this computer alone. With port 0, the system picks one.
//
//   node serve.js FOLDER PORT

import {createServer} from 'node:http';
import sirv from 'sirv';

const [folder, port] = process.argv.slice(2);
if (!/^\d+$/.test(port) || Number(port) > 65535) {
    console.error(`PORT must be a number up to 65535, not '${port}'.`);
    process.exit(2);
}

const server = createServer(sirv(folder, {dev: true}));
server.on('error', ({message}) => {
    console.error(`Cannot serve the site: ${message}. PORT=8001 tries another port.`);
    process.exit(1);
});
server.listen(Number(port), '127.0.0.1', () => {
    const address = /** @type {import('node:net').AddressInfo} */ (server.address());
    console.log(`The site is at http://127.0.0.1:${address.port}/ until you press Ctrl+C.`);
});
