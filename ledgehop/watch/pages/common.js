const $ = (id) => document.getElementById(id);

/** Builds an element. Strings become text nodes, so nothing from a game or a mission is ever read as markup. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  element.append(...children.flat().filter((child) => child !== null && child !== undefined && child !== false));
  return element;
}

function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

const swatch = (colour) => styled(el("span.swatch"), { background: colour });
const meter = (share, tone = "") => el(`div.meter.${tone}`, styled(el("span"), { width: `${100 * share}%` }));
const healthMeter = (health) => meter(health, health > 0.5 ? "good" : health > 0.2 ? "warn" : "bad");

function showStatus(text, tone) {
  Object.assign($("status"), { textContent: text, className: `pill ${tone}` });
}

function showCause(text) {
  Object.assign($("cause"), { textContent: text, hidden: !text });
}

const KNOCK_MILLISECONDS = 500;

/** Looks for the next run on this port. Not with a WebSocket, since browsers hold back those that keep failing. */
function knock(connect) {
  setTimeout(async () => {
    const answer = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (answer?.ok) return connect();
    if (answer?.status === 403) showCause("Another run is on this port now. Open the link that it printed.");
    knock(connect);
  }, KNOCK_MILLISECONDS);
}

/** `BuyGoal(item='Potion')` as a name and its arguments. A sub-goal is shown with its planner's name only. */
function goalLabel(key) {
  const [, planner, number, subGoal] = key.match(/^(\w*).*? » (\d+)\. (.*)$/s) ?? [];
  if (subGoal) return el("span", el("span.soft", `${planner} » ${number}. `), goalLabel(subGoal));
  const [, name, inside, repeat] = key.match(/^(\w+)\((.*)\)(#\d+)?$/s) ?? [];
  return name ? el("span", name, " ", el("span.arguments", [inside, repeat].join(" ").trim())) : el("span", key);
}

const POKEDEX_MARKS = { owned: "✓", possible: "○", impossible: "✕" };

/** Fills the card `#pokedex`, or hides it for a run that does not collect. */
function showPokedex(pokedex) {
  $("pokedex").hidden = !pokedex;
  if (!pokedex) return;
  const cells = pokedex.species.map(([number, name, state]) => {
    const mark = Object.assign(el("b", POKEDEX_MARKS[state]), { role: "img", ariaLabel: state });
    return Object.assign(el(`li.${state}`, mark, el("span.arguments", String(number).padStart(3, "0")), el("span", name)), { title: `${name}: ${state}` });
  });
  const legend = Object.entries(POKEDEX_MARKS).map(([state, mark]) =>
    el("span", `${mark} ${pokedex.species.filter((each) => each[2] === state).length} ${state}`),
  );
  $("pokedex").replaceChildren(el("header", el("h2", "Pokédex"), el("b", pokedex.count)), el("ol", cells), el("p.legend", legend));
}

/** Names the run's challenges in `#challenges`, and fills `#score` with a card for each of their tables and the hunts. */
function showScore(score) {
  const { challenges = [], tables = [] } = score ?? {};
  $("challenges").replaceChildren(...challenges.map((name) => Object.assign(el("span.pill", name), { title: "A challenge" })));
  const cards = tables.map(({ title, columns, rows }) => {
    const row = (tag) => (cells) => el("tr", cells.map((cell) => el(tag, cell)));
    const body = rows.length ? el("table", row("th")(columns), rows.map(row("td"))) : el("p.soft", "None.");
    return el("section.card", el("header", el("h2", title), el("b", String(rows.length))), body);
  });
  $("score").replaceChildren(...cards);
  $("score").hidden = !cards.length;
}

const GROUND = { "#": "#4a4f5c", ".": "#fbf8ee", '"': "#9fd08c", "~": "#86b9e8", "=": "#b8946a", E: "#f2c94c" };
const LEDGE = "#cdb283";

function drawGround(pen, rows, size) {
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      pen.fillStyle = GROUND[row[x]] ?? LEDGE;
      pen.fillRect(x * size, y * size, size, size);
    }
  });
}

function drawLine(pen, cells, size, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round", lineCap: "round" });
  pen.beginPath();
  for (const [x, y] of cells) pen.lineTo((x + 0.5) * size, (y + 0.5) * size);
  pen.stroke();
}

function drawDot(pen, [x, y], size, colour, radius) {
  Object.assign(pen, { fillStyle: colour, strokeStyle: "#fff", lineWidth: radius / 3 });
  pen.beginPath();
  pen.arc((x + 0.5) * size, (y + 0.5) * size, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
}
