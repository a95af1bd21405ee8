// The service worker. It keeps the page, so that the app can say when Lyra is not running, and takes in shares.
import { SHARES } from "./shares.ts";

interface WorkerEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

const PAGE = ["/", "/app.js", "/style.css", "/icon.svg"];

const isPart = (path: string): boolean => path.startsWith("/parts/");

async function newestOrKept(path: string): Promise<Response> {
  const cache = await caches.open(isPart(path) ? "parts" : "page");
  const response = await fetch(path).catch(() => undefined);
  // A new version has parts of other names, and the old ones would pile up.
  if (
    path === "/app.js" &&
    response?.ok &&
    (await response.clone().text()) !== (await (await cache.match(path))?.text())
  ) {
    await caches.delete("parts");
  }
  if (response?.ok) await cache.put(path, response.clone());
  return response ?? (await cache.match(path)) ?? Response.error();
}

async function keepShare(request: Request): Promise<Response> {
  const cache = await caches.open(SHARES);
  await cache.put(`/share/${crypto.randomUUID()}`, new Response(await request.formData()));
  return Response.redirect("/", 303);
}

addEventListener("install", (event) => (event as WorkerEvent).waitUntil(Promise.all(PAGE.map(newestOrKept))));

// The first visit loaded its parts before there was a worker, so the page names them.
addEventListener("message", (event) => {
  const paths: string[] = event.data;
  (event as Event as WorkerEvent).waitUntil(Promise.all(paths.filter(isPart).map(newestOrKept)));
});

addEventListener("fetch", (given) => {
  const event = given as WorkerEvent;
  const { pathname } = new URL(event.request.url);
  if (event.request.method === "POST" && pathname === "/share") event.respondWith(keepShare(event.request));
  else if (PAGE.includes(pathname) || isPart(pathname)) event.respondWith(newestOrKept(pathname));
});
