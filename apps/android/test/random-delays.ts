/**
 * A script for the page that holds back its requests, their answers, its updates and the browser's own late events, each by up to
 * `limit` ms. A test that passes only when those come quickly then fails here, and not once a month on a busy machine.
 */
export const randomDelays = (limit: number): string => `{
  const pause = () => new Promise((resolve) => setTimeout(resolve, Math.random() * ${limit}));
  const send = fetch;
  fetch = async (...request) => {
    await pause();
    const response = await send(...request);
    await pause();
    if (!response.url.includes("/api/updates")) return response;
    const transform = (chunk, stream) => pause().then(() => stream.enqueue(chunk));
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  };
  for (const type of ["close", "toggle", "hashchange"]) {
    addEventListener(type, (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      const { target } = event;
      pause().then(() => target.dispatchEvent(new Event(type)));
    }, true);
  }
}`;
