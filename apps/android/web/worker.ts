// The service worker. It keeps the page, so that the app can say when Lyra is not running, and takes in shares.
import { SHARES } from "./shares.ts";

interface WorkerEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

const PAGE = ["/", "/app.js", "/style.css", "/icon.svg"];

async function newestOrKept(path: string): Promise<Response> {
  const cache = await caches.open("page");
  const response = await fetch(path).catch(() => undefined);
  if (response?.ok) await cache.put(path, response.clone());
  return response ?? (await cache.match(path)) ?? Response.error();
}

async function keepShare(request: Request): Promise<Response> {
  const cache = await caches.open(SHARES);
  await cache.put(`/share/${crypto.randomUUID()}`, new Response(await request.formData()));
  return Response.redirect("/", 303);
}

addEventListener("install", (event) => (event as WorkerEvent).waitUntil(Promise.all(PAGE.map(newestOrKept))));

addEventListener("fetch", (given) => {
  const event = given as WorkerEvent;
  const { pathname } = new URL(event.request.url);
  if (event.request.method === "POST" && pathname === "/share") event.respondWith(keepShare(event.request));
  else if (PAGE.includes(pathname)) event.respondWith(newestOrKept(pathname));
});
