const report = JSON.parse($("data").textContent);
const { run } = report;

const ACTIVITIES = {
  walking: ["Walking", "#3f8fd2"], battles: ["Battles", "#dd5a4a"], training: ["Training", "#e5a52e"],
  menus: ["Menus", "#8d6fd1"], dialogue: ["Dialogue and scenes", "#45a884"], person: ["A person at the pad", "#d469a8"],
};
const UNKNOWN = "#9097a3";
const LINES = ["#3f8fd2", "#dd5a4a", "#45a884", "#e5a52e", "#8d6fd1", "#d469a8", "#7f9a3a", "#a9764c"];
const TRAILS = [[1, "once", "#2757c9"], [2, "2 to 5 times", "#b23bb0"], [6, "6 times or more", "#e0312b"]];
const TONES = { done: "good", failed: "bad", met: "soft" };
const SLOWEST_SHOWN = 10, LEVELS_SHOWN = 16, SUB_GOALS_A_FOLD = 25;

const number = (value) => value.toLocaleString("en");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const pill = (text, tone) => el(`span.pill.${tone ?? TONES[text] ?? "warn"}`, text);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const activity = (name) => (Object.hasOwn(ACTIVITIES, name) ? ACTIVITIES[name] : [name, UNKNOWN]);

/** Both ends are rounded before they are subtracted, so that times which follow each other add up. */
function time(end, start = 0) {
  const seconds = Math.floor(end / report.rate) - Math.floor(start / report.rate), two = (value) => String(value).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}`;
}

function fill(id, items, otherwise) {
  $(id).replaceChildren(...(items.length ? items : [el($(id).tagName === "DIV" ? "p.soft" : "li.soft", otherwise)]));
}

function zoom(picture, caption) {
  $("zoom").replaceChildren(el("figure", picture, el("figcaption", caption)));
  $("zoom").showModal();
}

function showOverview() {
  document.title = `${run.game}, seed ${run.seed} · ledgehop`;
  $("title").textContent = `${run.game}, seed ${run.seed}`;
  $("outcome").append(pill(run.outcome));
  $("about").textContent = ["A ledgehop run", run.starter, plural(run.frames, "frame"), run.emulator].filter(Boolean).join(" · ");
  Object.assign($("message"), { textContent: run.message, hidden: !run.message });
  $("notes").append(...report.notes.map((note) => el("li", note)));
  const figures = {
    "Game time": time(run.frames), Badges: run.badges?.length ?? "–", Battles: run.battles,
    Blackouts: run.blackouts, Retries: run.retries, Reloads: run.reloads,
  };
  $("figures").append(...Object.entries(figures).map(([name, value]) => el("div.card", el("dt", name), el("dd", number(value)))));
}

function showActivities() {
  const spent = Object.entries(report.spent).sort((a, b) => b[1] - a[1]);
  const missing = run.frames - sum(spent.map(([, frames]) => frames));
  if (missing > 0) spent.push(["Not recorded", missing]);
  const total = Math.max(run.frames, run.frames - missing);
  let counted = 0;
  const rows = spent.map(([name, frames]) => {
    counted += frames;
    const [label, color] = activity(name);
    const row = el("div.activity", el("span", label), el("span.soft", time(counted, counted - frames)), el("b", `${Math.round((100 * frames) / total)}%`));
    row.append(styled(meter(frames / total), { color }));
    row.title = plural(frames, "frame");
    return row;
  });
  fill("activities", rows, "No frame has been played.");
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function showLevels() {
  if (!report.levels.length) return fill("chart", [], "No Pokémon was seen.");
  const width = $("chart").clientWidth, height = 230, left = 26, bottom = height - 20, frames = Math.max(run.frames, 1);
  const highest = report.levels.reduce((most, { points }) => Math.max(most, ...points.map(([, level]) => level)), 1);
  const rung = highest > 30 ? 10 * Math.ceil(highest / 100) : 5, top = rung * Math.ceil(Math.max(highest, 10) / rung);
  const x = (frame) => left + ((width - left - 6) * frame) / frames, y = (level) => bottom - ((bottom - 8) * level) / top;
  const chart = svg("svg", { width, height, role: "img", "aria-label": "Levels over game time" });
  for (let level = 0; level <= top; level += rung) {
    chart.append(svg("line", { class: "rule", x1: left, x2: width, y1: y(level), y2: y(level) }));
    chart.append(svg("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, level));
  }
  const seconds = frames / report.rate, least = (seconds * 75) / width;
  const gap = [5, 15, 30, 60, 120, 300, 600, 900, 1800].find((each) => each >= least) ?? 3600 * Math.ceil(least / 3600);
  for (let second = 0; x(second * report.rate) < width - 24; second += gap) {
    const frame = Math.ceil(second * report.rate);
    chart.append(svg("text", { x: x(frame), y: height - 3, "text-anchor": "middle" }, time(frame)));
  }
  const colour = (index) => LINES[index % LINES.length], label = ({ name, points }) => `${name} L${points.at(-1)[1]}`;
  const lines = report.levels.slice(0, LEVELS_SHOWN), others = report.levels.length - lines.length;
  lines.forEach((line, index) => {
    const [[frame, level], ...later] = line.points;
    const steps = later.map(([frame, level]) => `H${x(frame)}V${y(level)}`).join("");
    const d = `M${x(frame)},${y(level)}${steps}H${x(line.until ?? frames)}`;
    chart.append(svg("path", { d, stroke: colour(index), "stroke-linecap": "round" }, svg("title", {}, label(line))));
  });
  $("chart").replaceChildren(chart);
  $("chart-legend").replaceChildren(...lines.map((line, index) => el("span", swatch(colour(index)), label(line))));
  if (others) $("chart-legend").append(el("span", `and ${others} of no higher level`));
}

function splitRow(tag, name, goals, longest, last = time(goals.at(-1).end)) {
  const took = goals.at(-1).end - goals[0].start, failures = sum(goals.map((goal) => goal.failures)), { state } = goals.at(-1);
  const parts = Object.entries(ACTIVITIES).map(([key, [label, color]]) => [label, color, sum(goals.map((goal) => goal.spent[key] ?? 0))]);
  parts.push(["Not recorded", UNKNOWN, took - sum(parts.map(([, , frames]) => frames))]);
  const bar = parts.filter(([, , frames]) => frames > 0).map(([label, color, frames]) =>
    Object.assign(styled(el("span"), { color, width: `${(100 * frames) / longest}%` }), { title: `${label} ${time(frames)}` }),
  );
  const noted = tag !== "summary" ? state !== "done" : isCutShort(goals);
  const title = el("span", name, noted && pill(state), failures > 0 && pill(plural(failures, "failure")));
  return el(`${tag}.split`, title, el("div.meter", bar), el("span", time(goals.at(-1).end, goals[0].start)), el("span.soft", last));
}

/** The goals in order, in one list for each stretch that shares a key. */
function stretches(goals, key) {
  const found = [];
  for (const goal of goals) {
    if (found.length && key(found.at(-1)[0]) === key(goal)) found.at(-1).push(goal);
    else found.push([goal]);
  }
  return found;
}

const isCutShort = (goals) => ["failed", "unfinished"].includes(goals.at(-1).state);

/** A planner may work out hundreds of goals, and then those are folded away in batches. */
function goalRows(goals, longest) {
  const row = (goal) => splitRow("div", goalLabel(goal.goal), [goal], longest);
  const plannerOf = ({ goal }) => goal.match(/^(.*?) » /s)?.[1];
  return stretches(goals, plannerOf).flatMap((family) => {
    if (!plannerOf(family[0]) || family.length <= SUB_GOALS_A_FOLD) return family.map(row);
    return Array.from({ length: Math.ceil(family.length / SUB_GOALS_A_FOLD) }, (_, index) => {
      const first = index * SUB_GOALS_A_FOLD, batch = family.slice(first, first + SUB_GOALS_A_FOLD);
      const name = el("span", goalLabel(plannerOf(batch[0])), ` » ${first + 1} to ${first + batch.length}`);
      return Object.assign(el("details", splitRow("summary", name, batch, longest), batch.map(row)), { open: isCutShort(batch) });
    });
  });
}

function showSplits() {
  const named = report.splits.filter(({ goal }) => goal), rest = report.splits.filter(({ goal }) => !goal);
  const missions = stretches(named, ({ mission }) => mission);
  const longest = Math.max(1, ...[...missions, ...rest.map((each) => [each])].map((goals) => goals.at(-1).end - goals[0].start));
  const blocks = missions.map((goals) => {
    const rows = goalRows(goals, longest), open = report.splits.length <= 20 || isCutShort(goals);
    return Object.assign(el("details", splitRow("summary", goals[0].mission, goals, longest), rows), { open });
  });
  const outside = named.length ? "After the last goal, such as saving the game" : "Outside any goal";
  fill("missions", [...blocks, ...rest.map((each) => splitRow("p", outside, [each], longest))], "No goal has begun.");
  const folds = [...$("missions").querySelectorAll("details")];
  const label = () => ($("unfold").textContent = folds.every((block) => block.open) ? "Show missions only" : "Show every goal");
  $("missions").addEventListener("toggle", label, true);
  $("unfold").onclick = () => {
    const open = !folds.every((block) => block.open);
    for (const block of folds) block.open = open;
  };
  for (const name of new Set(named.map((goal) => goal.mission))) $("mission").add(new Option(name, name));
}

function showComparison() {
  if (!report.comparison) return;
  const { title, columns, missions, notes } = report.comparison, part = (tag) => $("against").querySelector(tag);
  const tone = (text) => ({ "+": "bad", "-": "good" })[text[0]] ?? "";
  const row = (kind, name, cells) => el(`tr.${kind}`, el("th", name), cells.map((text) => el(`td.${tone(text)}`, text)));
  const blocks = missions.map(({ name, cells, goals }) =>
    el("tbody", row("mission", name, cells), goals.map((goal) => row("goal", goalLabel(goal.name), goal.cells))),
  );
  part("h2").textContent = title;
  part("ul").append(...notes.map((note) => el("li", note)));
  part("table").append(el("thead.heading.soft", el("tr", ["Mission", ...columns].map((name) => el("th", name)))), ...blocks);
  $("against").hidden = $("to-against").hidden = false;
}

function showSlowest() {
  const took = ({ start, end }) => end - start;
  const ranked = report.splits.filter((each) => each.goal && took(each) > 0).sort((a, b) => took(b) - took(a)).slice(0, SLOWEST_SHOWN);
  const rows = ranked.map((goal, place) => {
    const name = el("span", el("span.soft", `${place + 1}. ${goal.mission}: `), goalLabel(goal.goal));
    return splitRow("li", name, [goal], took(ranked[0]), `${Math.round((100 * took(goal)) / run.frames)}%`);
  });
  fill("ranking", rows, "No goal has taken any time.");
}

function where({ frame, map, mission, goal, undone }) {
  const facts = [time(frame), `frame ${number(frame)}`, map, undone && "later taken back"].filter(Boolean).join(" · ");
  return [el("div.arguments", facts), el("div", el("span.soft", mission && `${mission}: `), goalLabel(goal))];
}

function screenshot(png, caption) {
  const picture = () => Object.assign(el("img.pixels"), { src: `data:image/png;base64,${png}`, alt: "The screen at that moment" });
  return png ? Object.assign(picture(), { onclick: () => zoom(picture(), caption) }) : el("p.blank.arguments", "No screenshot was kept");
}

function showFinds() {
  $("found").hidden = !report.finds.length;
  $("finds").append(...report.finds.map((find) => el("li", screenshot(find.png, find.what), el("div.words", el("h3", find.what), where(find)))));
}

function showTrouble() {
  const finding = (kind) => ({ goal, times, first, last, what }) =>
    el("li", pill(`${kind} ×${number(times)}`), " ", what, el("div.arguments", `${time(first)} to ${time(last)} · ${goal}`));
  $("findings").append(...report.repeats.map(finding("repeated")), ...report.loops.map(finding("loop")));
  const tiles = report.incidents.map((incident) => {
    const { kind, attempt, then, cause, png } = incident;
    const heading = el("h3", kind, attempt && `, attempt ${attempt}`, " ", then && pill(then, then === "gave up" ? "bad" : "warn"));
    return el("li", screenshot(png, cause), el("div.words", heading, el("p", cause), where(incident)));
  });
  fill("incidents", tiles, "No attempt failed, and nothing stalled.");
}

function showLosses() {
  const cells = (tag, ...texts) => el("tr", texts.map((text) => el(tag, text)));
  const tiles = report.losses.map((loss) => {
    const turns = loss.turns.map(({ me, foe, order }) => cells("td", me, foe, order));
    const heading = el("h3", `Against ${loss.foe} `, loss.blackout && pill("blackout", "bad"));
    return el("li", el("div.words", heading, where(loss), el("table", cells("th", "Last turns", "Foe", "Order"), turns)));
  });
  fill("losses", tiles, "None.");
}

const edgesOf = (map, mission) => Object.entries(map.edges).flatMap(([name, edges]) => (!mission || name === mission ? edges : []));

function drawRoute(canvas, map, mission, pixels) {
  const times = new Map();
  for (const [x0, y0, x1, y1, count] of edgesOf(map, mission)) {
    const key = [x0, y0, x1, y1].join();
    times.set(key, (times.get(key) ?? 0) + count);
  }
  const reach = (axis) => edgesOf(map).reduce((most, edge) => Math.max(most, edge[axis], edge[axis + 2]), 0) + 2;
  const [width, height] = map.rows ? [map.rows[0].length, map.rows.length] : [reach(0), reach(1)];
  const size = Math.max(Math.min(Math.floor(pixels / Math.max(width, height)), 48), 2);
  Object.assign(canvas, { width: width * size, height: height * size });
  const pen = canvas.getContext("2d");
  pen.fillStyle = GROUND["."];
  pen.fillRect(0, 0, canvas.width, canvas.height);
  drawGround(pen, map.rows ?? [], size);
  for (const [key, count] of [...times].sort((a, b) => a[1] - b[1])) {
    const [x0, y0, x1, y1] = key.split(",").map(Number), [, , colour] = TRAILS.findLast(([least]) => count >= least);
    drawLine(pen, [[x0, y0], [x1, y1]], size, colour, Math.max(size / 3, pixels / 130));
  }
  return canvas;
}

/** A whole game has some hundreds of maps, so each is drawn when it comes near the window. */
const nearing = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    target.draw();
    nearing.unobserve(target);
  }
}, { rootMargin: "1500px" });

function showRoute() {
  const mission = $("mission").value, fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[^a-z0-9]/g, "");
  const shown = report.maps.filter((map) => (!mission || map.missions.includes(mission)) && fold(map.name).includes(fold($("search").value)));
  nearing.disconnect();
  const figures = shown.map((map) => {
    const canvas = el("canvas"), button = el("button", canvas), steps = sum(edgesOf(map, mission).map((edge) => edge[4]));
    canvas.draw = () => drawRoute(canvas, map, mission, 440);
    nearing.observe(canvas);
    button.ariaLabel = `Enlarge ${map.name}`;
    button.onclick = () => zoom(drawRoute(el("canvas"), map, mission, 1400), map.name);
    const facts = [`first at ${time(map.first)}`, steps && plural(steps, "step")].filter(Boolean).join(" · ");
    return el("figure", button, el("figcaption", el("b", map.name), el("div.arguments", facts)));
  });
  fill("maps", figures, "No map to show.");
}

showOverview();
showScore(report.score);
showFinds();
showPokedex(report.pokedex);
$("to-pokedex").hidden = !report.pokedex;
showActivities();
showSplits();
showComparison();
showSlowest();
showTrouble();
showLosses();
showRoute();
showLevels();
new ResizeObserver(showLevels).observe($("chart"));
$("route-legend").append(el("span", "In the order first entered. Walked"), ...TRAILS.map(([, label, colour]) => el("span", swatch(colour), label)));
$("mission").onchange = $("search").oninput = showRoute;
$("zoom").onclick = () => $("zoom").close();
