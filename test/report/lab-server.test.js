import { once } from "node:events";
import { get } from "node:http";
import { afterAll, expect, test } from "vitest";
import { serveLab } from "../../dist/node/lab-server.js";
import { expectRefusal } from "../support/cli.js";

const server = await serveLab(0);
const { address, port } = server.address();
afterAll(() => server.close());

/** Unlike fetch, this sends the path as it is written. */
async function statusOf(path) {
  const [response] = await once(get({ host: address, port, path, agent: false }), "response");
  return response.resume().statusCode;
}

test("serves the page and all that it names, on loopback", async () => {
  expect(address).toBe("127.0.0.1");
  const page = await (await fetch(`http://${address}:${port}/`)).text();
  const assets = [...page.matchAll(/(?:src|href)="\.(\/[^"]+)"/g)].map(([, path]) => path);
  expect(await Promise.all(assets.map(statusOf))).toEqual([200, 200]);
});

test.each(["/../index.js", "/%2e%2e/index.js", "/assets/../../../package.json", "/assets", "/%"])(
  "has nothing at %s",
  async (path) => expect(await statusOf(path)).toBe(404),
);

test("says so when the port is taken", () => expectRefusal(`lab --port ${port}`, /in use/));
