// Downloads for `?level=` and `?replay=`. The game knows files by paths, and this turns them to and from URLs.

import { reason } from "./page.js";

const MOST_BYTES = 256 * 2 ** 20;
/** What a host says of a file that it lacks. The game has the stock ones, and names any other. */
const ABSENT = [403, 404, 410];

/** The query of each path that came with one, such as `?v=2`. @type {Map<string, string>} */
const queries = new Map();
let stopper = new AbortController();
let received = 0;

export const bytesFetched = () => received;
export const cancel = () => stopper.abort();

/** People write a `%` both as itself and as an escape. @param {string} text */
function unescaped(text) {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** Safari before 17 has no `URL.canParse`. @param {string} site */
function isThisSite(site) {
  try {
    return new URL(site, location.href).origin === location.origin;
  } catch {
    return false;
  }
}

/** The path of a URL on this site: from the page's folder, if it lies in that. @param {string} url */
export function pathOf(url) {
  const [, site = "", path, query = ""] = /** @type {string[]} */ (/^((?:[a-z]+:)?\/\/[^/?]*)?([^?]*)(.*)$/is.exec(url));
  if (!isThisSite(site)) {
    throw new Error(`${url} is on another site. Download it, and drop it on this page.`);
  }
  const [whole, folder] = [urlOf(unescaped(path)), urlOf("./")].map(({ pathname }) => unescaped(pathname));
  const known = whole.startsWith(folder) ? whole.slice(folder.length) : whole;
  queries.set(known, query);
  return known;
}

/** @param {string} path */
function urlOf(path) {
  const url = new URL(path.split("/").map(encodeURIComponent).join("/"), location.href);
  if (url.origin !== location.origin) throw new Error(`${path} is on another site.`);
  return url;
}

/**
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<import("./files.js").Named[]>}
 */
async function fetchOne(path, signal) {
  const counter = new TransformStream({
    transform(chunk, onward) {
      if ((received += chunk.length) > MOST_BYTES) stopper.abort(new Error(`the limit is ${MOST_BYTES >> 20} MiB`));
      onward.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(urlOf(path) + (queries.get(path) ?? ""), { cache: "no-cache", signal });
    if (ABSENT.includes(response.status)) return [];
    if (!response.ok) throw new Error(`the server said ${response.status}`);
    return [[path, await new Response(response.body?.pipeThrough(counter)).blob()]];
  } catch (error) {
    throw new Error(`${path} could not be downloaded (${reason(signal.reason ?? error)}).`, { cause: error });
  }
}

/** Those that the site has, or nothing at all if the game has stopped waiting. @param {string[]} paths */
export async function fetchAll(paths) {
  const { signal } = (stopper = new AbortController());
  try {
    return (await Promise.all(paths.map((path) => fetchOne(path, signal)))).flat();
  } catch (error) {
    if (signal.reason?.name === "AbortError") return undefined;
    cancel();
    throw error;
  }
}
