// Prints smogon_gen3.json: what @smogon/calc 0.12 answers for seeded generation 3 cases.
// The calculator is by Austin Couturier and Smogon's other contributors, under the MIT licence:
// https://github.com/smogon/damage-calc
//
//   npm install --prefix /tmp/calc @smogon/calc@0.12.0
//   NODE_PATH=/tmp/calc/node_modules node tests/oracles/smogon_gen3.js > tests/oracles/smogon_gen3.json
const { calculate, Field, Generations, Move, Pokemon } = require("@smogon/calc");

const CASES = 1000;
const STATS = ["hp", "atk", "def", "spe", "spa", "spd"];
const gen = Generations.get(3);

let seed = 3;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (list) => list[below(list.length)];
const oneIn = (times) => below(times) === 0;
const stage = () => (below(2) ? 0 : below(13) - 6);

// Forms, and moves whose damage hangs on more than the two Pokémon and the field, are left out.
const species = [...gen.species].filter((each) => !each.baseSpecies && !/^(Castform|Deoxys|Unown)/.test(each.name));
const circumstantial = /^(Hidden Power|Fake Out|Future Sight|Doom Desire|Beat Up|Triple Kick|Struggle|Snore|Dream Eater|Spit Up|False Swipe|Paleo Wave|Shadow Strike|Polar Flare)/;
const moves = [...gen.moves].filter(
  (move) => (move.basePower > 1 || ["Flail", "Reversal", "Low Kick"].includes(move.name)) && !circumstantial.test(move.name),
);
const natures = [...gen.natures].map((nature) => nature.name);
const striking = ["Huge Power", "Hustle", "Guts", "Overgrow", "Blaze", "Torrent", "Swarm"];
const warding = ["Thick Fat", "Marvel Scale", "Levitate", "Volt Absorb", "Water Absorb", "Flash Fire", "Wonder Guard"];
const charms = {
  Bug: "Silver Powder", Steel: "Metal Coat", Ground: "Soft Sand", Rock: "Hard Stone", Grass: "Miracle Seed",
  Dark: "Black Glasses", Fighting: "Black Belt", Electric: "Magnet", Water: "Mystic Water", Flying: "Sharp Beak",
  Poison: "Poison Barb", Ice: "Never-Melt Ice", Ghost: "Spell Tag", Psychic: "Twisted Spoon", Fire: "Charcoal",
  Dragon: "Dragon Fang", Normal: "Silk Scarf",
};
const signatures = [["Pikachu", "Light Ball"], ["Marowak", "Thick Club"], ["Clamperl", "Deep Sea Tooth"], ["Latios", "Soul Dew"]];

function pokemon(name, level, options) {
  const gene = below(32);
  const ivs = Object.fromEntries(STATS.map((stat) => [stat, gene]));
  const boosts = { atk: stage(), def: stage(), spa: stage(), spd: stage() };
  return new Pokemon(gen, name, { level, nature: pick(natures), ivs, boosts, ...options });
}

const described = (each) => [
  each.name, each.types, each.level, each.nature, each.ivs.hp, STATS.map((stat) => each.rawStats[stat]), each.curHP(),
  ["atk", "def", "spa", "spd"].map((stat) => each.boosts[stat]), each.ability, each.item || null, each.status,
];

function row() {
  const level = 2 + below(99);
  const move = pick(moves);
  const [name, item] = oneIn(12)
    ? pick(signatures)
    : [pick(species).name, pick([undefined, undefined, "Choice Band", charms[move.type]])];
  const status = () => (oneIn(4) ? pick(["brn", "par", "psn"]) : "");
  const attacker = pokemon(name, level, { item, ability: oneIn(2) ? pick(striking) : "Pickup", status: status() });
  if (oneIn(3)) attacker.originalCurHP = 1 + below(attacker.maxHP());
  const theirLevel = Math.min(100, Math.max(2, level + below(31) - 15));
  const defender = pokemon(pick(species).name, theirLevel, { ability: oneIn(3) ? pick(warding) : "Pickup", status: status() });
  const [screened, doubles, weather] = [oneIn(6), oneIn(4), oneIn(3) ? pick(["Rain", "Sun", "Sand", "Hail"]) : undefined];
  const field = new Field({
    gameType: doubles ? "Doubles" : "Singles",
    weather,
    defenderSide: { isReflect: screened, isLightScreen: screened },
  });
  const range = (isCrit) => {
    const rolls = [calculate(gen, attacker, defender, new Move(gen, move.name, { isCrit, hits: 1 }), field).damage];
    const firstStrike = rolls.flat(2).slice(0, 16);
    return [Math.min(...firstStrike), Math.max(...firstStrike)];
  };
  const spread = move.target === "allAdjacentFoes";
  return [move.name, move.type, move.basePower, spread, described(attacker), described(defender), screened, doubles, weather || null, range(false), range(true)];
}

const types = [...gen.types].filter((type) => type.name !== "???");
const chart = types.flatMap((attacking) =>
  types
    .map((defending) => [attacking.name, defending.name, 10 * attacking.effectiveness[defending.name]])
    .filter(([, , tenths]) => tenths !== 10),
);
console.log(`{"version": 1,
"source": "@smogon/calc ${require("@smogon/calc/package.json").version}, generation 3 (MIT licence)",
"chart": ${JSON.stringify(chart)},
"columns": ["move", "type", "power", "spread", "attacker", "defender", "screened", "doubles", "weather", "plain", "critical"],
"pokemon": ["name", "types", "level", "nature", "gene", "stats", "hp", "stages", "ability", "item", "status"],
"cases": [
${Array.from({ length: CASES }, () => JSON.stringify(row())).join(",\n")}
]}`);
