// Adds the isolation headers where the host cannot. It stores nothing.
import { isolationHeaders } from "./isolation";

interface FetchEvent extends Event {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
}

async function fetchIsolated(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.type === "opaqueredirect") return response;
  const headers = { ...Object.fromEntries(response.headers), ...isolationHeaders };
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

addEventListener("fetch", (event) => {
  const fetching = event as FetchEvent;
  fetching.respondWith(fetchIsolated(fetching.request));
});
