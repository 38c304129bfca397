// usage: NODE_ENV=production node server.js PORT   (default store: memory, nothing durable)
const { Server, Origins } = require("boardgame.io/server");
const { DeepSea } = require("./game");

Server({ games: [DeepSea], origins: [Origins.LOCALHOST] }).run(Number(process.argv[2]));
