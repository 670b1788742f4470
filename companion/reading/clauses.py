"""The table of clauses: all that a typed line can say. `patterns` explains the rows.

Their tags come from resources/library/rule_words.txt, from `words` and from `tokens`. Most fields are a spec's.
Bare `dice` and a bare `number` wait for the thing to tell what they are, and a `tick` or a `mend` is
damage or healing that comes each round.
"""

from companion.reading.patterns import Table
from companion.reading.tokens import BREAKS

_SIGN = "colon|dash?"
_NUMBER = "~amount|signed|odd|added"
_NAME = (
    "name=adjective|noun|type|state? name=adjective|noun|type|of? name=adjective|noun|of|article? name=noun"
)
_NO_RULE = "!round|a_round|until|till|on_hit|once|often|below|stuns|skips|unknown"
_ANY_WORDS = f"{_NO_RULE} name=word" + f" {_NO_RULE} name=word|figure?" * 4
_EACH_ROUND = "per round"
_ROLLS = "every? filler? once=next? stat=ability? check|attack|save|action"
_MORE_ROLLS = "and check|attack|save"
_UNLISTED = "~state=plain|not ~state=plain|prep|verb? ~state=plain|prep? ~state=plain?"
_WEAPON = "weapon=adjective|noun|type? weapon=adjective|noun|type? weapon=noun"

_ANYWHERE = """
filler
and !count|article
< said=quoted >
said=text
< label colon
"""

# Another game's numbers, distances and prices.
_ASIDES = f"""
~foreign ~colon? {_NUMBER} ~measure? ~open {_NUMBER} ~measure|foreign? ~close
~foreign ~colon? {_NUMBER} ~measure?
~prep? ~article? {_NUMBER} ~measure|foreign
~price ~colon|prep? {_NUMBER} ~money?
"""

_WHOM = """
to? at=each whom around?
at=each &save|check|ability|deals|around
deals? type? to? at=reach article? whom? around?
to? ~upto? ~at=many ~whom
to? article|one? whom
to? one &for|comma|semicolon|close|edge
aimed
around
"""

_WHEN = """
on_hit=on_hit
if filler? on_hit=hits
each every=count|ordinal round
often per every=count round
each_round=a_round
often? each_round=per round
when|once? left? health? below health? below=number health? left?
when? health? below=number health? or|and below
when health? left? below=number health left?
when health below=number
when|once? health? below? article? at_half=half health or|and? below? left?
when|below at_half=half >
when? health below at_half=half
when below at_half=half
when? at_half=bloodied
"""

_SAVES = f"""
~ability ~or ~ability
save|check save|check? {_SIGN} to|with|of|if? save=ability
success? article? save=ability save|check save|check? !ease
half=success save|check save=ability half
to? save=ability &or|half|foreign
save=ability for deals? half=half damage?
< by? named=ability >
at=reach to? save=ability &amount|comma|colon|dash
when? save? half=success {_SIGN} deals? only? half damage?
deals? half damage? when article? half=success save?
save? for? halved=half damage? when? article? save?
"""

# A power's name stands before a colon, or else is plainly a name.
_TITLES = f"""
< name=quoted &colon|dash|open|text
< {_NAME} &when|each|often|on_hit|below
< !when|if|while|prep|resists|verb {_ANY_WORDS} &colon|dash
"""
_BARE_TITLES = f"""
< name=type dice=dice >
< {_NAME} !comma|semicolon|close|edge|and
< {_NAME} name=prep name=noun &dice|reach|ability|to|deals|heal
"""

_CONDITIONS = """
for? article? next? rounds=count round
round colon rounds=count
for article? next? rounds=round                  # «на раунд» is one
rounds=one_round
until=until
till article|filler? next|adjective? until=period end|stops?
till article? end of? article? until=period
for article? end|entire? article? until=period
while article? alive source=noun? source=noun?
while article? source=noun|filler source=noun? filler? alive
while not dead source=noun source=noun?
while article? source=noun source=noun? filler? dead
once=once
for|to article|filler? once=next check|attack
only stat=ability
stuns=stuns
skips=skips
stuns=skip rounds=count round

bonus=signed filler? to? check? of=stat and of=stat !signed|or
bonus=signed filler? to? check? of=stat check?
of=stat colon|open? bonus=signed
"""

_SHIFTS = f"""
once=next? attack|whom? attacked attacked? filler? dash? attacked=ease|shift attacked?
attacked=ease|shift to? once=next? attack? attacked attacked?
every? once=next? attack if|to article? at=reach? whom? filler? dash? attacked=ease|shift
{_ROLLS} to|of? stat=ability? filler? {_SIGN} with? checks=ease|shift
{_ROLLS} {_MORE_ROLLS} filler? {_SIGN} with? checks=ease|shift
everything filler? with? checks=ease|shift
with? checks=ease|shift to|per|when? {_ROLLS} to|of? stat=ability?
with? checks=ease|shift to|per? {_ROLLS} {_MORE_ROLLS}
checks=ease|shift to everything|every
checks=ease to stat=ability
to? stat=ability filler? {_SIGN} with? checks=ease
with? checks=ease !colon
"""

_AMOUNTS = f"""
deals? to? tick=amount|minus|taken type? damage|health? type? {_EACH_ROUND}
deals? to? tick=amount|minus|taken type? damage|health? type? a_round
deals? damage colon? tick=amount {_EACH_ROUND}
heal to? mend=amount|plus|added health? {_EACH_ROUND}
heal to? mend=amount|plus|added health? a_round
mend=plus|added health {_EACH_ROUND}

heal {_SIGN} to? article|one? at=reach? whom? to|for? heal=amount|plus|added health?
heal health {_SIGN} to? heal=amount
heal=amount health? heal
gained=plus|added health
deals? to? number open damage=dice close type? damage?
deals? to? damage=amount type? damage type?
deals? to? damage=amount type
deals type? to? article|one? at=reach? whom? to|for? damage=amount health?
deals? damage {_SIGN} damage=amount type?
damage=minus|taken health
extra=added to? type? damage? type?
and? article? extra extra=dice type? damage? type?
to? dice=dice
"""

_STATES = f"""
state=mending to|colon|open? mend=amount health? per? round? !round
state=hurting to|colon|open|comma? to? tick=amount type? damage|health? type? {_EACH_ROUND}
state=hurting to|colon|open|comma? to? tick=dice type? damage|health? type? !round
state=hurting to|colon|open? tick=figure type? damage|health? &for|count|till|until|edge|comma|semicolon|close
name=state open &ability|save
state=holding rounds=count >
cure|heal from? gives? article? cured=state
cure from? cured=noun >
cure cures=quoted
gives gives? article? whom? state=state
gives|and called=quoted
otherwise=or called=quoted
state=state
otherwise=or filler? {_UNLISTED} for? rounds=count round
otherwise=or filler? {_UNLISTED} till article? end? of? article? until=period
otherwise=or filler? ~state=participle >
and|gives ~state=plain for? rounds=count round
gives &signed|ease
otherwise=or {_SIGN}
to? number=figure >
"""

# A foe's power has no charges.
_HOW_OFTEN = """
~often|count ~use? ~per ~period
"""

_POWER = (
    _WHEN,
    _SHIFTS,
    _SAVES,
    _WHOM,
    _TITLES,
    "< dice=dice ~till ~article? ~period",
    _CONDITIONS,
    _AMOUNTS,
    _STATES,
)
POWER = Table(*_POWER, _ASIDES, _HOW_OFTEN, _BARE_TITLES, _ANYWHERE)
# In a power's own field, whatever it begins with may be its name.
POWER_ALONE = Table(
    *_POWER, _ASIDES, _HOW_OFTEN, _BARE_TITLES, f"< {_NAME} &comma\n< {_ANY_WORDS} &open", _ANYWHERE
)
CONDITION = Table(
    _SHIFTS,
    _CONDITIONS,
    _AMOUNTS,
    _STATES,
    "deals|to? reach|whom",
    _EACH_ROUND,
    "a_round",
    _ASIDES,
    _ANYWHERE,
)

_LABELS = """
label colon|dash
< ~prep ~word ~word? ~word? colon|dash
< ~adjective|noun? ~store ~noun|figure? colon|dash
article|filler &word|count|quoted
< ~prep ~article|filler? ~adjective? ~noun ~verb? &count|article|noun|adjective
count=count|times piece|use? of? &word|quoted|signed
"""

TARGET_LEAD = Table(
    f"""
ally=ally colon|dash|semicolon?
boss=boss colon|dash|semicolon?
hidden=hiding? kind=kind|trap colon|dash|semicolon
kind=trap|task open hidden=hidden close colon|dash
!foe ~word ~word|figure? colon count=count &foe|adjective
!foe ~word ~word|figure? colon &things
kind=timer|task|person
kind=timer {_SIGN} after|for? rounds=count round? comma|colon|dash?
kind=trap|task effort=figure colon|dash
after rounds=count round comma|colon|dash?
hidden=hidden colon|dash
< ~prep ~article|filler? ~adjective? ~noun hidden=hidden
pack of|prep? count=count
each repeats=count round comma|colon|dash?
health=figure health
health colon? health=figure
~foreign {_NUMBER}
""",
    _LABELS,
)

_ANY_TARGET = f"""
boss=boss
fights? ally=ally
kind=timer {_SIGN} after|for? rounds=count round?
kind=task|timer|person|trap
hidden=hidden
lore lore=quoted
count=times !action|damage|attack|limb|dice
count=count piece
to? health=count health ~open ~dice ~close
health {_SIGN} to? health=figure ~open ~dice ~close
health {_SIGN} to? health=figure
to|with? health=count health
to? hearts=count heart
effort {_SIGN} effort=figure
need? need? to? effort=count effort
need effort=figure >
attack {_SIGN} when|with? attack=signed
attack {_SIGN} attack=number !word
attack {_SIGN} attack=number damage {_SIGN} damage=amount type?
attack=signed to? attack
actions=number|times action per? round?
attack|action|deals actions=often per? round?
attack|action|deals actions=count use per? round?
action {_SIGN} actions=number
~stat ~colon? ~number ~open {_NUMBER} ~close
~stat ~colon? ~number
< ~stat ~colon? ~signed
~signed ~to? ~stat >
attack=signed open? die=dice type? !round
attack=signed !damage
attack=signed damage {_SIGN} damage=amount type?
health=figure ~open ~dice ~close !damage|type
health=figure !word
~number ~armor
to? each &count|health|to|colon|hidden|signed|dice
to? each >
< attack|action colon
"""

_FIGHTER = f"""
deals? damage {_SIGN} number open damage=dice close type? damage?
deals? damage {_SIGN} to? damage=amount type?
number open damage=dice close type|damage damage?
deals? to|for? damage=amount type? damage type?
deals? to|for? die=dice type? !round
extra=added type? damage?
attack? colon? actions=count|times weapon=adjective? weapon=limb|arms &signed|dice|open
deals|attack? with|dash? article? weapon=adjective? weapon=limb|arms &signed|dice|open
level_or_damage damage=dice type?
weapon=limb for damage=amount
< {_WEAPON} attack=signed? open|dash? die=dice type? damage?
< {_WEAPON} colon|dash|open? attack=signed to? attack
< {_WEAPON} colon|dash|open? attack=signed comma die=dice
< {_WEAPON} attack=signed >
"""

_SOON = """
after rounds=count round
then? repeats? each repeats=count round
then? repeats? often per repeats=count round
then? repeats? each repeats=round
rounds=count round
"""
_TIMER = f"""
{_SOON}
repeats=repeats
repeats each repeats=count
< rounds=count !plain|damage|type
stops? comma? while|if|with|colon? not? article? alive|dead|work|participle|verb? of|article? ends_with=adjective|noun? ends_with=noun ends_with=noun? filler? not? alive|dead|participle|verb|stops? >
hidden=hidden
kind=task|timer|person
"""
_IN_A_RUN = "health=figure"
_EFFORT = f"""
for|to? work|stops {_SIGN} effort=figure effort?
effort=figure effort? for|to work|stops
"""
_SCORES = "~number ~stat !or|save|check"

FOE = Table(_FIGHTER, _ANY_TARGET, _SCORES, _ASIDES, _ANYWHERE)
TASK = Table(_EFFORT, _ANY_TARGET, _SCORES, _ASIDES, _ANYWHERE)
TIMER = Table(_TIMER, _ASIDES, _ANYWHERE)
SOON = Table(_SOON)
# Right after a name, a number is its health whatever follows.
FOE_RUN = Table(_FIGHTER, _ANY_TARGET, _ASIDES, _IN_A_RUN)
TASK_RUN = Table(_ANY_TARGET, _ASIDES, _IN_A_RUN)

ITEM_LEAD = Table(
    f"""
kind=school spell {_SIGN}
spell open|to? kind=school close? {_SIGN}
book? kind=spell {_SIGN}
kind=book colon|dash
kind=book &quoted
kind=kind colon|dash
plus=signed
< ~adjective? !item ~noun colon &count|things
< ~store &count
""",
    _LABELS,
)

_STACK = f"""
count=times !damage|plain|to
count=times to dice=dice
count=count piece
to|for|with? charges=number charge|use !per
charge|use {_SIGN} charges=number
charges=often|count charge|use? per|to|after? each? article? refill=period
charges=often refill=daily
charge? refills every? when|per|after? each|article? refill=period|daily
article? adjective? refill=period refills upto|to max_charges=count
"""

_ITEM_NUMBERS = f"""
{_STACK}
armor colon? armor_class=number
armor_class=number armor !signed
of=ability colon? bonus=small >
bonus=signed to attack of=stat
to_hit=signed to? attack
attack colon? to_hit=signed
extra=plus to? type? damage
damage extra=plus|added
plus=signed !to|stat|damage|health|type|per
number=figure &dice|{BREAKS}
~prep? {_NUMBER} ~money ~money|piece? ~each?
"""

_ITEM_WORDS = f"""
kind=school spell
spell of? kind=school
kind=spell|kind >
huge=huge >
unknown=unknown
lore lore=quoted
secret secret=secret_text
draws {_SIGN} one? ammo=quoted
draws {_SIGN} to? one? ammo=adjective? ammo=item
draws colon ammo=adjective? ammo=noun
bottles=count bottle >
draws|attack by? named=ability
named=ability dice=dice
dice=dice to|by named=ability >
each &heal|verb|dice
each >
"""

_ITEM_DICE = """
bonus=signed filler? to? of=stat and of=stat !signed|or
bonus=signed filler? to? of=stat !check
of=stat colon? bonus=signed
damage colon? damage=amount type?
damage=amount type? damage type? !per|a_round
damage=dice type !per|a_round|damage
extra=added type? damage?
dice=dice !round|per|a_round
"""

_SORT = "< sort=adjective? sort=item &dice|signed|comma|close|edge"

ITEM_RUN = Table(_ITEM_NUMBERS, _ITEM_DICE, _ASIDES)
ITEM = Table(_ITEM_NUMBERS, _ITEM_WORDS, *_POWER, _ASIDES, _SORT, _BARE_TITLES, _ANYWHERE)
# The brackets of the program's own sentence for an item.
ITEM_FACTS = Table(
    _STACK, _ITEM_WORDS, "of=stat bonus=signed", "heal heal=amount", "dice=dice", _SAVES, _ANYWHERE
)
# A table's cell of bonuses. "Сила - 1" is as likely a dash as a minus, and is not among them.
BONUSES = Table(
    """
bonus=signed|number filler? to? of=stat and of=stat !signed|number|colon
bonus=signed|number filler? to? of=stat
of=stat colon|open|equals? bonus=signed|number
filler|and
"""
)
