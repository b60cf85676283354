// WebSockets to a relay, for `src/app/platform/web/socket.rs`. News queues here until the game asks for it,
// so none is lost while the tab is hidden and the game has no frames.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** The last byte of a piece of news. */
const [OPENED, MESSAGE, CLOSED] = [0, 1, 2];

/** By handle, which is one byte. @type {({ socket?: WebSocket, news: Uint8Array[] } | undefined)[]} */
const lines = [];

/** @param {string} url */
function open(url) {
  /** @type {Uint8Array[]} */
  const news = [];
  /** @type {(kind: number, bytes?: Uint8Array) => void} */
  const add = (kind, bytes = new Uint8Array()) => {
    const item = new Uint8Array(bytes.length + 1).fill(kind, -1);
    item.set(bytes);
    news.push(item);
  };
  const end = (/** @type {string} */ why) => add(CLOSED, new TextEncoder().encode(why));
  try {
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    // A browser does not tell a page why a connection failed.
    let why = "it does not answer";
    socket.onopen = () => {
      why = "the connection was cut";
      add(OPENED);
    };
    socket.onmessage = ({ data }) => data instanceof ArrayBuffer && add(MESSAGE, new Uint8Array(data));
    socket.onclose = () => end(why);
    return { socket, news };
  } catch {
    const isMixed = location.protocol === "https:" && url.startsWith("ws:");
    end(isMixed ? "a page on https can only use a relay on https" : "the browser will not open its address");
    return { news };
  }
}

/** @type {Record<string, (data: Bytes) => Uint8Array | string | undefined | void>} */
export const services = {
  openSocket(url) {
    let handle = 0;
    while (lines[handle]) handle++;
    lines[handle] = open(new TextDecoder().decode(url));
    return Uint8Array.of(handle);
  },
  sendOnSocket(data) {
    const socket = lines[data[0]]?.socket;
    const send = () => socket?.send(data.subarray(1));
    if (socket?.readyState === WebSocket.OPEN) send();
    else socket?.addEventListener("open", send);
  },
  closeSocket([handle]) {
    lines[handle]?.socket?.close();
    lines[handle] = undefined;
  },
  pollSocket: ([handle]) => lines[handle]?.news.shift(),
  randomBytes: (room) => crypto.getRandomValues(room),
  ownRelay: () => document.querySelector("meta[name=hulldown-relay]")?.getAttribute("content")?.trim() || location.origin,
};
