// Prints smogon_damage.json: what @smogon/calc 0.12 answers for seeded generation 1 cases.
// The calculator is by Austin Couturier and Smogon's other contributors, under the MIT licence:
// https://github.com/smogon/damage-calc
//
//   npm install --prefix /tmp/calc @smogon/calc@0.12.0
//   NODE_PATH=/tmp/calc/node_modules node tests/oracles/smogon_damage.js > tests/oracles/smogon_damage.json
const { calculate, Field, Generations, Move, Pokemon } = require("@smogon/calc");

const CASES = 1000;
const gen = Generations.get(1);

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (list) => list[below(list.length)];
const stage = () => (below(2) ? 0 : below(13) - 6);

const species = [...gen.species];
const types = [...gen.types].filter((type) => type.name !== "???");
const fanMade = ["Paleo Wave", "Polar Flare", "Shadow Strike"];
const moves = [...gen.moves].filter((move) => move.basePower > 1 && !fanMade.includes(move.name));

function row() {
  const level = 2 + below(99);
  const move = pick(moves);
  const special = new Move(gen, move.name).category === "Special";
  const [attack, defense] = special ? ["spa", "spd"] : ["atk", "def"];
  const [attackStage, defenseStage, burned, screened] = [stage(), stage(), below(8) === 0, below(8) === 0];
  const attacker = new Pokemon(gen, pick(species).name, {
    level,
    boosts: { [attack]: attackStage },
    status: burned ? "brn" : "",
  });
  const defender = new Pokemon(gen, pick(species).name, {
    level: Math.min(100, Math.max(2, level + below(31) - 15)),
    boosts: { [defense]: defenseStage },
  });
  const field = new Field({ defenderSide: { isReflect: screened, isLightScreen: screened } });
  const range = (isCrit) => {
    // By its id, the calculator would count every hit of Slash and its like as critical.
    const used = new Move(gen, move.name, { isCrit, hits: 1, overrides: { id: "plain" } });
    const rolls = [calculate(gen, attacker, defender, used, field).damage];
    const firstStrike = rolls.flat(2).slice(0, 39);
    return [Math.min(...firstStrike), Math.max(...firstStrike)];
  };
  return {
    move: move.name,
    type: move.type,
    power: move.basePower,
    special,
    attacker: attacker.name,
    attacker_types: attacker.types,
    level,
    attack: attacker.rawStats[attack],
    attack_stage: attackStage,
    burned,
    defender: defender.name,
    defender_types: defender.types,
    defense: defender.rawStats[defense],
    defense_stage: defenseStage,
    screened,
    plain: range(false),
    critical: range(true),
  };
}

const rows = Array.from({ length: CASES }, row);
const chart = types.flatMap((attacking) =>
  types
    .map((defending) => [attacking.name, defending.name, 10 * attacking.effectiveness[defending.name]])
    .filter(([, , tenths]) => tenths !== 10),
);
const lines = (list) => `[\n${list.map((each) => JSON.stringify(each)).join(",\n")}\n]`;
console.log(`{"version": 1,
"source": "@smogon/calc ${require("@smogon/calc/package.json").version}, generation 1 (MIT licence)",
"chart": ${JSON.stringify(chart)},
"columns": ${JSON.stringify(Object.keys(rows[0]))},
"cases": ${lines(rows.map(Object.values))}}`);
