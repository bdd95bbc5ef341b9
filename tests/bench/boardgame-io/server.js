// The peer: boardgame.io with its disk store, seven players who may all move, and one dice move.
// node-persist stays at 3.1.0, because version 4 queues writes for a second, which would be unfair.
const { FlatFile, Server } = require("boardgame.io/server");
const { ActivePlayers } = require("boardgame.io/core");

const [port, dir] = process.argv.slice(2);

function roll({ G, playerID, random }, tag) {
  const seat = G.seats[playerID];
  const dice = random.D6(3);
  seat.tokens = (seat.tokens + 1) % 9;
  G.log = [{ who: seat.name, dice, total: dice[0] + dice[1] + dice[2], tag }, ...G.log.slice(0, 4)];
}

const game = {
  name: "dice",
  // With undo on, its state grows with every move.
  disableUndo: true,
  setup: () => ({ seats: Array.from({ length: 7 }, (_, n) => ({ n, name: `Adventurer ${n}`, tokens: 5 })), log: [] }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { roll: { client: false, ignoreStaleStateID: true, move: roll } },
};

const server = Server({ games: [game], origins: [], db: new FlatFile({ dir }) });
server.app.listen = (_, ready) => server.app.server.listen(Number(port), "127.0.0.1", ready);
server.run(Number(port), () => console.log("listening"));
