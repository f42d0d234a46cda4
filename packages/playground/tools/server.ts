// Serves the static folder, to this machine only.

import { once } from "node:events";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";

import sirv from "sirv";

import { outdir } from "./places.js";

/** Port 0 is any free one. `folder` is the path of the page on the host, with a slash at each end. */
export async function serve(port: number, folder = "/"): Promise<{ server: Server; url: string }> {
  const files = sirv(outdir, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(folder)) return void response.writeHead(404).end();
    request.url = request.url.slice(folder.length - 1);
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${String((server.address() as AddressInfo).port)}${folder}` };
}
