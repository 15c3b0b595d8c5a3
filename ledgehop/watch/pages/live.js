const KEYS = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  x: "a", a: "a", z: "b", b: "b", enter: "start", backspace: "select", l: "l", r: "r",
};
const GOAL_MARKS = {
  waiting: ["○", "soft"], running: ["▶", "warn"], done: ["✓", "good"], met: ["✓", "soft"],
  skipped: ["–", "soft"], "left out": ["–", "warn"], stopped: ["■", "warn"], failed: ["✕", "bad"],
};
const ENDINGS = { done: ["Run done", "good"], failed: ["Run failed", "bad"], interrupted: ["Run interrupted", "warn"] };
const TROUBLE = ["attempt_failed", "blackout", "stall", "reload"];
const COLOURS = { player: "#e0312b", path: "#f07d1e", person: "#2f5fd0", trainer: "#b83a9b", object: "#7a5c3a", shut: "#8e2424" };
const ROLES = { person: "person", healer: "person", clerk: "person", trainer: "trainer", leader: "trainer" };
const FACING = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const SMALLEST_CELL = 9, LARGEST_CELL = 28;

const state = {};
const held = new Set();
const padButtons = [...document.querySelectorAll("[data-button]")];
let socket, view, tabbing = false;

function connect() {
  socket = new WebSocket(new URL(`live${location.search}`, location.href.replace(/^http/, "ws")));
  socket.onmessage = ({ data }) => (typeof data === "string" ? update(JSON.parse(data)) : paint(data));
  socket.onclose = () => {
    $("controls").disabled = true;
    if (!state.controls?.outcome) showStatus("Disconnected", "bad");
    knock(connect);
  };
}

function send(command) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
}

let painting = Promise.resolve();
function paint(png) {
  const draw = async () => {
    const picture = await createImageBitmap(png), canvas = $("screen");
    if (canvas.width !== picture.width) Object.assign(canvas, { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
    picture.close();
  };
  painting = painting.then(draw).catch(console.error).then(() => send({ do: "painted" }));
}

function update(news) {
  Object.assign(state, news);
  for (const [name, part] of Object.entries(news)) SHOW[name]?.(part);
}

const lines = (entries, words) => entries.toReversed().map((entry) => el("li.line", el("time", entry.time), words(entry)));

const SHOW = {
  run({ game, seed, buttons }) {
    for (const button of padButtons) button.hidden = !buttons.includes(button.dataset.button);
    $("shoulder-keys").hidden = !buttons.includes("l");
    $("run").textContent = `${game}, seed ${seed}`;
    document.title = `${game} · ledgehop`;
  },
  clock({ frame, time, buttons }) {
    $("time").textContent = time;
    $("frame").textContent = frame.toLocaleString("en");
    for (const button of padButtons) button.classList.toggle("down", buttons.includes(button.dataset.button));
  },
  controls({ paused, speed, pad, outcome, cause }) {
    const playing = { bot: ["Playing", "good"], you: ["You have the pad", "warn"], other: ["Another viewer has the pad", "warn"] };
    showStatus(...(ENDINGS[outcome] ?? (paused ? ["Paused", "warn"] : playing[pad])));
    showCause(cause);
    $("controls").disabled = Boolean(outcome);
    $("pause").textContent = paused ? "Resume" : "Pause";
    if (![...$("speed").options].some((option) => option.value === String(speed))) $("speed").add(new Option(`${speed}×`, speed));
    $("speed").value = speed;
    $("speed").disabled = $("step-press").disabled = pad !== "bot";
    Object.assign($("take"), { textContent: pad === "you" ? "Hand the pad back" : "Take the pad", disabled: pad === "other" });
    $("pad").disabled = $("keys").hidden = pad !== "you";
    $("hint").hidden = pad !== "you" || !paused || Boolean(outcome);
    $("stage").classList.toggle("yours", pad === "you");
    if (pad !== "you") held.clear();
  },
  goals(goals) {
    const rows = goals.flatMap(({ mission, goal, state, time, attempt, earlier }, index) => {
      const [mark, tone] = GOAL_MARKS[state];
      const note = attempt > 1 ? `attempt ${attempt}` : state === "done" ? time : state === "waiting" ? "" : state;
      const row = el("li.goal", el(`span.${tone}`, mark), goalLabel(goal), el("time", note));
      row.dataset.state = state;
      const heading = mission !== goals[index - 1]?.mission && el("li", el("h3", mission));
      return [heading, row, earlier && el("li.earlier.arguments", `${earlier} earlier, which the report lists`)].filter(Boolean);
    });
    $("goals").replaceChildren(...rows);
    centreGoal();
    const unlisted = goals.reduce((count, { earlier = 0 }) => count + earlier, 0);
    $("goal-count").textContent = `${unlisted + goals.filter((goal) => goal.time).length} of ${unlisted + goals.length}`;
  },
  pokedex(pokedex) {
    showPokedex(pokedex);
    Object.assign($("pokedex-count"), { textContent: pokedex && `Pokédex: ${pokedex.count}`, hidden: !pokedex });
  },
  score(score) {
    showScore(score);
    Object.assign($("hunting"), { textContent: score?.hunting && `Hunt: ${score.hunting}`, hidden: !score?.hunting });
  },
  party(party) {
    $("party").replaceChildren(...party.map(member));
  },
  player(player) {
    const { money, badges = [] } = player ?? {};
    $("player").textContent = player && `¥${money.toLocaleString("en")} · ${badges.length} badge${badges.length === 1 ? "" : "s"}`;
    $("player").title = badges.join(", ");
  },
  prompt(prompt) {
    const { text, options = [] } = prompt ?? {};
    $("prompt").hidden = !options.length;
    $("prompt").replaceChildren(el("div", text), ...options.map((option) => el("span.pill", option)));
  },
  dialogue(passages) {
    $("dialogue").replaceChildren(...lines(passages, ({ text }) => el("span", text)));
  },
  events(events) {
    const words = ({ kind, heading, text }) => el("span", el(TROUBLE.includes(kind) ? "b.bad" : "b", heading), " ", text);
    $("events").replaceChildren(...lines(events, words));
  },
  decisions(turns) {
    $("decisions").replaceChildren(...turns.toReversed().map(decision));
  },
  report(report) {
    $("report").hidden = !report;
    if (!report) return;
    $("report").href = URL.createObjectURL(new Blob([report.html], { type: "text/html" }));
    $("report").title = `Also in ${report.path}`;
  },
  goodbye: () => socket.close(),
  ground: drawMap,
  figures: drawMap,
};

function centreGoal() {
  const list = $("goals");
  const begun = [...list.querySelectorAll("[data-state=running], [data-state=stopped], [data-state=failed]")]; // a planner, and then its sub-goal
  const current = begun.at(-1) ?? list.querySelector("[data-state=waiting]") ?? list.lastChild;
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

function member({ species, nickname, level, hp, max_hp, status, moves }) {
  const named = nickname && nickname.toLowerCase() !== species.toLowerCase();
  const ailment = !hp ? "fainted" : status === "ok" ? "" : status;
  return el(
    "li",
    el(
      "div.split",
      el("span", el("b", named ? nickname : species), el("span.soft", named && ` ${species}`, ` L${level} `), el("span.bad", ailment)),
      el("span", `${hp}/${max_hp}`),
    ),
    healthMeter(hp / max_hp),
    el("div.arguments", moves.map(([name, pp]) => `${name} ${pp}`).join(" · ")),
  );
}

function decision({ time, me, foe, order, measure, options = [] }) {
  const most = Math.max(...options.map(([, value]) => value), 1);
  const chances = /chance/.test(measure);
  const chosen = options.findIndex(([name]) => name === order);
  const rows = options.map(([name, value], index) =>
    el(
      index === chosen ? "div.option.chosen" : "div.option",
      el("span", name),
      meter(Math.max(value, 0) / most),
      el("span", chances ? `${Math.round(100 * value)}%` : Math.round(value).toLocaleString("en")),
    ),
  );
  return el(
    "li.decision",
    el("div.split", el("span", me, el("span.soft", " against "), foe), el("time", time)),
    chosen < 0 && el("div.order", order),
    rows,
    el("div.arguments", rows.length ? measure : "no options were weighed"),
  );
}

/** A map too large to fit is shown around the player. */
function drawMap() {
  const { ground, figures } = state, canvas = $("map"), sharpness = Math.ceil(devicePixelRatio);
  if (!ground || !figures) {
    [view, canvas.width, $("place").textContent, $("cell").textContent] = [null, canvas.width, "Map", ""]; // a width clears it
    return;
  }
  const room = [canvas.clientWidth * sharpness, canvas.clientHeight * sharpness], cells = [ground.rows[0].length, ground.rows.length];
  const fitting = Math.floor(Math.min(room[0] / cells[0], room[1] / cells[1]));
  const size = Math.min(Math.max(fitting, SMALLEST_CELL * sharpness), LARGEST_CELL * sharpness);
  const corner = room.map((length, axis) => {
    const spare = length - cells[axis] * size, centred = length / 2 - (figures.player[axis] + 0.5) * size;
    return Math.round(spare >= 0 ? spare / 2 : Math.min(Math.max(centred, spare), 0));
  });
  view = { corner, size, sharpness };
  [canvas.width, canvas.height] = room;
  const pen = canvas.getContext("2d");
  pen.translate(...corner);
  drawGround(pen, ground.rows, size);
  pen.fillStyle = COLOURS.shut;
  for (const [x, y] of figures.shut) pen.fillRect(x * size, y * size, size, size);
  if (figures.path.length) {
    drawLine(pen, figures.path, size, COLOURS.path, size / 3);
    drawDot(pen, figures.path.at(-1), size, COLOURS.path, size / 3);
  }
  for (const { cell, role } of figures.actors) drawDot(pen, cell, size, COLOURS[ROLES[role] ?? "object"], size * 0.42);
  const [x, y] = figures.player, [dx, dy] = FACING[figures.facing];
  drawLine(pen, [[x, y], [x + 0.8 * dx, y + 0.8 * dy]], size, COLOURS.player, size / 4);
  drawDot(pen, figures.player, size, COLOURS.player, size * 0.55);
  $("place").textContent = ground.name;
  $("cell").textContent = `(${x}, ${y})`;
}

$("map").onpointermove = ({ offsetX, offsetY }) => {
  if (!view) return;
  const [x, y] = [offsetX, offsetY].map((offset, axis) => Math.floor((offset * view.sharpness - view.corner[axis]) / view.size));
  $("map").title = `${state.figures.actors.find(({ cell }) => cell[0] === x && cell[1] === y)?.name ?? ""} (${x}, ${y})`.trim();
};
$("legend").append(...Object.entries({ ...COLOURS, exit: GROUND.E }).map(([name, colour]) => el("span", swatch(colour), name)));
new ResizeObserver(drawMap).observe($("map"));
new ResizeObserver(centreGoal).observe($("goals"));

const havePad = () => state.controls?.pad === "you" && !state.controls.outcome;

function press(button, down) {
  if (!havePad() || held.has(button) === down) return;
  held[down ? "add" : "delete"](button);
  send({ do: "press", button, down });
}

$("pause").onclick = () => send({ do: "pause", paused: !state.controls.paused });
$("step-frame").onclick = () => send({ do: "step", by: "frame" });
$("step-press").onclick = () => send({ do: "step", by: "press" });
$("speed").onchange = ({ target }) => send({ do: "speed", speed: Number(target.value) || target.value });
$("take").onclick = () => {
  send({ do: havePad() ? "give" : "take" });
  $("take").blur();
};
for (const button of padButtons) {
  const name = button.dataset.button;
  button.onpointerdown = ({ pointerId }) => {
    if (button.hasPointerCapture(pointerId)) button.releasePointerCapture(pointerId); // so that a thumb can slide on
    press(name, true);
  };
  button.onpointerenter = ({ buttons }) => buttons === 1 && press(name, true);
  button.onpointerup = button.onpointerleave = button.onpointercancel = () => press(name, false);
  button.onclick = ({ detail }) => detail || [true, false].forEach((down) => press(name, down)); // by keyboard
  button.oncontextmenu = (event) => event.preventDefault();
}
// Space works a control that was reached with Tab. After a click it is the page's own shortcut.
addEventListener("pointerdown", () => (tabbing = false));
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase(), shortcut = { " ": "pause", ".": "step-frame", n: "step-press" }[key];
  const onControl = key === " " && event.target.matches("button, select");
  tabbing ||= key === "tab";
  if (havePad() && KEYS[key]) press(KEYS[key], true);
  else if (havePad() && key === "escape") send({ do: "give" });
  else if (!shortcut || (onControl && tabbing)) return;
  else if (!event.repeat || key !== " ") $(shortcut).click();
  if (onControl) event.target.blur();
  event.preventDefault();
});
addEventListener("keyup", ({ key }) => KEYS[key.toLowerCase()] && press(KEYS[key.toLowerCase()], false));
addEventListener("blur", () => [...held].forEach((button) => press(button, false)));

connect();
