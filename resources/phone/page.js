// Turns taps and drags into commands. Whether one is allowed is for the laptop to say.

import { closeChoice, option, present, presentLive, refreshChoice } from "/choice.js";
import { make } from "/dom.js";
import { allowDrags, isPressed } from "/drag.js";
import { aimPicked, move, movePicked, offerPicked, pick, refreshPicked } from "/items.js";
import { fetchRules, fetchWords, follow } from "/laptop.js";
import { say, tellNews } from "/news.js";
import { buttons, choose, noteState, run } from "/orders.js";
import { drawSheet, drawVitals } from "/sheet.js";
import { table } from "/table.js";

const [vitals, sheet, trouble] = ["vitals", "sheet", "trouble"].map((id) => document.getElementById(id));
let drawn;

const on = {
  run,
  ally: offerPicked,
  target: aimPicked,
  place: (event) => movePicked(event.currentTarget.dataset),
  item(item, event) {
    event.stopPropagation();
    pick(item.id);
  },
  stat({ key }) {
    presentLive(({ hero }) => hero.stats.find((stat) => stat.key === key), (stat) =>
      present(`${stat.name} ${stat.bonus}`, stat.about.map((line) => make("p.small.muted", null, line)), buttons(stat.choices)));
  },
  call: () => run({ do: "save" }),
  help: () => choose(table.words.help, (state) => state.helps),
  tell: (text) => say(text, "news"),
  coin() {
    const { words } = table;
    presentLive(({ hero, coinSpends, coinGifts }) => hero.coin && { coinSpends, coinGifts }, ({ coinSpends, coinGifts }) =>
      present(words.coin, buttons(coinSpends),
        coinGifts.length > 0 && option(words.give, "", () => choose(words.give, (state) => state.coinGifts))));
  },
  async rules() {
    const chapters = await fetchRules();
    if (!chapters) return say(table.words.offline);
    present(table.words.rules, make("", { id: "rules" }, chapters.flatMap(({ title, rules }) =>
      [make("b.accent", null, title), ...rules.map((rule) => make("p", null, rule))])));
  },
};

// Not under a finger: a tile that is replaced in mid-drag stops getting its events.
function draw() {
  const { state, words } = table;
  if (drawn === state || isPressed()) return;
  sheet.replaceChildren(...drawSheet(state, words, on));
  refreshPicked();
  // A roll call and what the GM shows stand at the top, and are for everyone to see now.
  const heldUp = ({ call, showing }) => [call?.text, showing && JSON.stringify(showing)];
  if (drawn && heldUp(state).some((thing, index) => thing && thing !== heldUp(drawn)[index])) scrollTo(0, 0);
  drawn = state;
}

function show(state) {
  const before = table.state;
  table.state = state;
  document.title = `${state.hero.name} · ${table.words.title}`;
  vitals.replaceChildren(...drawVitals(state, table.words, on));
  draw();
  refreshChoice();
  tellNews(state, before);
  noteState();
}

function report(problem) {
  table.problem = problem;
  document.body.classList.toggle("offline", Boolean(problem));
  Object.assign(trouble, { hidden: !problem, textContent: table.words[problem] ?? "" });
  // A link that is refused shows nothing of the game, even if the laptop then falls silent.
  if (problem !== "offline") vitals.hidden = sheet.hidden = problem === "badLink";
  if (problem !== "badLink") return;
  pick(null);
  closeChoice();
}

allowDrags({ start: () => pick(null), drop: move, release: draw });
fetchWords().then((words) => {
  table.words = words;
  document.documentElement.lang = words.language;
  follow(show, report);
});
