import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { extname } from "node:path";
import { InputError } from "../core/input-error.js";

export const LAB_FOLDER = new URL("../lab/", import.meta.url);

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** The lab needs no header to work. This one keeps a density's code from fetching from other sites. */
const POLICY =
  "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; frame-ancestors 'none'";

/** The lab's files by address. They are read once, so a request never becomes a path. */
function labFiles(): Map<string, { type: string; body: Buffer }> {
  const names = readdirSync(LAB_FOLDER, { recursive: true, encoding: "utf8" });
  return new Map(
    names
      .filter((name) => extname(name) in TYPES)
      .map((name) => [
        `/${name.replaceAll("\\", "/")}`,
        { type: `${TYPES[extname(name)]}; charset=utf-8`, body: readFileSync(new URL(name, LAB_FOLDER)) },
      ]),
  );
}

/** Serves the lab on loopback. Port 0 takes any free one. */
export async function serveLab(port: number): Promise<Server> {
  const files = labFiles();
  const server = createServer(({ method, url = "" }, response) => {
    const [path] = url.split("?");
    const file = files.get(path === "/" ? "/index.html" : path);
    if (method !== "GET" && method !== "HEAD") response.writeHead(405, { allow: "GET, HEAD" }).end();
    else if (!file) response.writeHead(404).end();
    else
      response
        .writeHead(200, { "content-type": file.type, "content-security-policy": POLICY })
        .end(file.body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch(({ code }) => {
    const cause = code === "EADDRINUSE" ? "it is in use" : code;
    throw new InputError(
      `cannot listen on port ${port} (${cause}); choose another with --port, or 0 for any`,
    );
  });
  return server;
}
