// What the laptop sends, as far as the page reads it. companion/phones/ is where it is made.

type Command = { do: string; target?: string; targets?: string[]; [field: string]: unknown };
type Words = Record<string, string>;
type Problem = "offline" | "badLink" | null;
type Child = Node | string | null | undefined | false | 0 | Child[];

/** `why` tells why it can't be done now, and `asks` what to confirm first. */
type Button = { label: string; needed?: string; command?: Command; why?: string; asks?: string };
type Choice = Button & { command: Command };
type Use = { label: string; command?: Command; choices?: Choice[]; several?: boolean };
type Place = { area?: string; hero?: string; slot?: number | string };
type Effect = { label: string; about: string; tone: string };

type Item = {
  id: string; label: string; name: string; count: string; stack: number; kind: string; icon: string; die: string;
  summary: string; description: string; lore: string; whyUnusable: string; absorbs: boolean;
  moves: { label: string; to: Place }[]; cannot: Button[];
  // Only for one that the hero carries. `gifts` has, by hero, why they can't be given it.
  uses?: Use[]; helps?: boolean; unpacks?: boolean; spendable?: number; charged?: boolean; gifts?: Record<string, string>;
};

type Health = { health: number; max_health: number; life: string };
type Brief = Health & {
  id: string; name: string; color: string; picture: string | null; coin: boolean; benched: boolean; hasTurn: boolean;
  state: "up" | "dying" | "stable" | "dead";
};
type Stat = {
  key: string; name: string; short: string; bonus: string; needed: string; about: string[]; why: string; choices: Choice[];
};
type Hero = Brief & {
  defense: number; effects: Effect[]; stats: Stat[]; absorbed: Item[];
  areas: { key: string; title: string; note: string; slots: (Item | null)[] }[];
};
type Target = {
  id: string; name: string; kind: string; icon: string; picture: string | null; done: boolean; effects: Effect[];
  left: string; progress: string;
};

/** A die that the GM's roll asks of this player. */
type Call = {
  text: string; needed: string; note: string; tone: string; awaited: string; canAnswer: boolean; command: Command; stat?: string;
  blow?: Happening[];
};
type Pad = { command: Command; title: string; needed: string; words: string[] };
type Roll = { heading: string; face: number | null; headline: string; tone: string; lines: string[] };
type Happening = {
  number: number; heading: string; face: number | null; lines: { text: string; tone: string }[]; isUndone: boolean; isNews: boolean;
};

type State = {
  language: string; awaited: string;
  place: string; difficulty: number; turn: string; ownTurn: { text: string; isNow: boolean } | null;
  shift: { text: string; tone: string } | null; showing: { text: string; picture: string | null } | null;
  hero: Hero; barred: string; lifeNote: string; lifeRoll: Button | null; mayType: boolean;
  call: Call | null; lifeDie: Call | null; pads: Pad[]; halfTyped: (Choice & { faces: number[] })[];
  aid: Choice[]; helps: Choice[]; acts: Choice[]; coinSpends: Choice[]; coinGifts: Choice[]; coinRefused: Button[];
  aidRefused: Button[]; coinNoHit: Button | null; falling: string[];
  party: Brief[]; allies: (Target & Health)[]; targets: Target[]; timers: string[];
  stash: Item[]; stashTitle: string; moreStashed: number; roll: Roll | null; history: Happening[];
};

type Need = { prompt: string; purpose: string; low: number; high: number; mayRoll: boolean };
type Answer = { ok: boolean; need?: Need; message?: string; mayInsist?: boolean };
type Chapter = { title: string; rules: string[] };
