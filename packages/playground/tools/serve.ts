// `npm run serve -- --outdir=DIR` serves a built folder until Ctrl+C.

import { serve } from "./server.js";

/** A browser keeps the drafts by host and port, so the port is the same each time if it is free. */
const PORT = Number(process.env.PORT ?? 8151);

const { url } = await serve(PORT).catch(() => serve(0));
console.log(`The playground is at ${url} (Ctrl+C stops it)`);
