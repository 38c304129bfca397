// Usage: node express_proxy.mjs UPSTREAM
// Serves UPSTREAM under /games/, as an app's own server would, and prints its address.

import { request } from "node:http";
import { connect } from "node:net";
import { argv, stdout } from "node:process";
import { pipeline } from "node:stream";
import { URL } from "node:url";

import compression from "compression";
import express from "express";

const app = express().use(compression());
const streams = new Set();

app.use("/games", (asked, reply) => {
  const { method, headers } = asked;
  const upstream = request(argv[2] + asked.url, { method, headers }, (answer) => {
    answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
  });
  streams.add(reply.on("close", () => streams.delete(reply) && upstream.destroy()));
  asked.pipe(upstream.on("error", () => reply.destroy()));
});

app.post("/cut", (_, reply) => {
  for (const stream of streams) stream.destroy();
  reply.end();
});

const server = app.listen(0, "127.0.0.1", () => {
  stdout.write(`http://127.0.0.1:${server.address().port}\n`);
});

server.on("upgrade", ({ url, headers }, client) => {
  if (!url.startsWith("/games/")) return client.destroy();
  const { hostname, port } = new URL(argv[2]);
  const upstream = connect(port, hostname);
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  upstream.write(`GET ${url.slice("/games".length)} HTTP/1.1\r\n${lines.join("")}\r\n`);
  pipeline(client, upstream, client, () => {});
});
