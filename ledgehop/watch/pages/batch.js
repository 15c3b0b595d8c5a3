const ENDINGS = { done: ["Batch over", "good"], failed: ["Batch stopped", "bad"], interrupted: ["Batch interrupted", "warn"] };

const tiles = new Map();
let socket, over = false;

function connect() {
  socket = new WebSocket(new URL(`live${location.search}`, location.href.replace(/^http/, "ws")));
  socket.onmessage = ({ data }) => update(JSON.parse(data));
  socket.onclose = () => {
    if (!over) showStatus("Disconnected", "bad");
    knock(connect);
  };
}

function update({ games, ending, tiles: order, ...runs }) {
  for (const [name, run] of Object.entries(runs)) {
    if (!tiles.has(name)) tiles.set(name, el("section.card.tile", el("header"), el("div.screen"), el("div.readings")));
    showRun(tiles.get(name), run);
  }
  if (order) {
    for (const name of tiles.keys()) if (!order.includes(name)) tiles.delete(name);
    $("tiles").replaceChildren(...order.map((name) => tiles.get(name)));
  }
  if (games) showGames(games);
  if (ending !== undefined) showEnding(ending);
}

function showEnding(ending) {
  over = Boolean(ending);
  showStatus(...(ENDINGS[ending?.outcome] ?? ["Playing", "good"]));
  showCause(ending?.cause);
  if (!over) return;
  socket.close();
  for (const pill of document.querySelectorAll(".tile .pill.busy")) pill.textContent = "stopped";
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const toneOf = (state) => ({ playing: "busy", done: "good" })[state] ?? "bad";

function showRun(tile, { game, seed, state, restarts, note, time, glance }) {
  const [header, screen, readings] = tile.children;
  header.replaceChildren(el("h2", game, el("span.soft", ` seed ${seed}`)), el(`span.pill.${toneOf(state)}`, state));
  if (glance) {
    const picture = screen.querySelector("img") ?? Object.assign(el("img.pixels"), { alt: "The game's screen" });
    picture.src = `data:image/png;base64,${glance.png}`;
    if (!picture.isConnected) screen.replaceChildren(picture);
  } else screen.replaceChildren("No picture");
  const { place, player, party = [], goal, progress: [behind, goals] = [0, 0] } = glance ?? {};
  const rows = [
    el("div.split", el("span", place, player && el("span.soft", ` · ${counted(player.badges.length, "badge")}`)), el("b", time ?? glance?.time)),
    meter(state === "done" ? 1 : behind / (goals || 1), toneOf(state)),
    goal && Object.assign(el("div.goal", el("span.soft", `${goal.mission} `), goalLabel(goal.goal)), { title: goal.goal }),
    el("ul.party", party.map(member)),
    restarts > 0 && el("p.note.warn", counted(restarts, "restart"), state === "playing" && `, last: ${note}`),
    state !== "playing" && note && el("p.note.bad", note),
  ];
  readings.replaceChildren(...rows.filter(Boolean));
}

function member({ species, level, hp, max_hp }) {
  return el("li", el("div.split", el("span", species), el("span.soft", `L${level}`)), healthMeter(hp / max_hp));
}

function showGames(games) {
  const sum = (count) => games.reduce((total, game) => total + count(game), 0);
  const count = `${sum(({ done, failed }) => done + failed)} of ${counted(sum(({ total }) => total), "run")} ended`;
  $("count").textContent = count;
  document.title = `${count} · ledgehop`;
  $("games").replaceChildren(...games.map(summary));
}

function summary({ label, total, done, failed, playing, restarts, median, ended }) {
  const shares = { good: done, bad: failed, busy: playing }, waiting = total - done - failed - playing;
  const facts = [
    failed && `${failed} failed`, playing && `${playing} playing`, waiting && `${waiting} waiting`,
    restarts && counted(restarts, "restart"), median && `median ${median}`,
  ];
  const row = ({ seed, state, time, note }) =>
    Object.assign(el("li.split", `seed ${seed}`, el(`span.${toneOf(state)}`, time ?? state)), { title: note ?? "" });
  return el(
    "section.card.game",
    el("header", el("h2", label), el("b", `${done} of ${total} done`)),
    el("div.meter", Object.entries(shares).map(([tone, count]) => styled(el(`span.${tone}`), { width: `${(100 * count) / total}%` }))),
    el("p.soft", facts.filter(Boolean).join(" · ")),
    el("ol", ended.toReversed().map(row)),
  );
}

connect();
