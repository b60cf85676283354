// A proxy on loopback that makes a relay seem far away.

import { once } from "node:events";
import net from "node:net";

/**
 * Listens in front of the server at `url` until the test ends. Each way takes half of `roundTrip` milliseconds,
 * give or take half of `jitter`, and bytes keep their order. `cut` breaks the connections that are open.
 */
export async function delayed(test, url, { roundTrip = 150, jitter = 20 } = {}) {
  const { hostname, port } = new URL(url);
  const sockets = new Set();
  const carry = (from, to) => {
    let last = Promise.resolve();
    const later = (act) => {
      const due = new Promise((arrive) => setTimeout(arrive, (roundTrip + jitter * (2 * Math.random() - 1)) / 2));
      last = Promise.all([last, due]).then(() => void act());
    };
    sockets.add(from);
    from.on("data", (bytes) => later(() => to.writable && to.write(bytes)));
    from.on("end", () => later(() => to.end()));
    from.on("error", () => later(() => to.destroy()));
    from.on("close", () => sockets.delete(from));
  };
  const options = { noDelay: true, allowHalfOpen: true };
  const server = net.createServer(options, (near) => {
    const far = net.connect({ host: hostname, port, ...options });
    carry(near, far);
    carry(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => sockets.forEach((socket) => socket.destroy());
  test.after(() => {
    cut();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, cut };
}
