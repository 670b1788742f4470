"""Refusals as sentences."""

from functools import cache
from typing import Any

from companion.model.basics.refusal import Refusal
from companion.text.language import _, language
from companion.text.reading import explain_dice


def _value_problems() -> dict[str, str]:
    an_object = _("an object is expected")
    a_list = _("a list is expected")
    a_number = _("a whole number is expected")
    return {
        "missing": _("this field is required"),
        "extra_forbidden": _("there is no such field"),
        "unknown_command": _("there is no such command"),
        "json_invalid": _("this is not valid JSON"),
        "int_type": a_number,
        "int_from_float": a_number,
        "int_parsing": a_number,
        "string_type": _("text is expected"),
        "bool_type": _("true or false is expected"),
        "tuple_type": a_list,
        "list_type": a_list,
        "dict_type": an_object,
        "model_type": an_object,
        "literal_error": _("allowed values: {expected}"),
        "greater_than_equal": _("it must be {ge} or more"),
        "less_than_equal": _("it must be {le} or less"),
        "string_too_short": _("it can't be empty"),
        "string_too_long": _("too long; the limit in characters is {max_length}"),
        "too_long": _("too many; the limit is {max_length}"),
        "too_short": _("too few; the least is {min_length}"),
        "one_of": _("give exactly one of: {fields}"),
        "whole_stack": _("some must stay behind; to move the whole stack, move the item"),
        "not_both": _("give only one of: {fields}"),
        "consumable_charges": _("a consumable has uses, not charges"),
        "needs_refill": _("max_charges is only for an item with a refill"),
        "not_a_target": _("“{id}” is not among the targets"),
        "weapon_limit": _("more than three weapons are equipped"),
        "absorption": _("wis spells, and only they, are absorbed"),
        "over_maximum": _("the value is above its maximum"),
        "life_state": _("health, state and turns_left disagree"),
        "duplicate_id": _("the id “{id}” is used twice"),
        "unknown_id": _("nothing has the id “{id}”"),
    }


def explain_value(params: dict[str, Any]) -> str:
    """`place: what is wrong`, from the parameters of an `invalid` refusal."""
    limits = dict(params["limits"])
    if params["problem"] == "bad_expression":
        problem = explain_dice(limits).rstrip(".")
    else:
        limits["expected"] = str(limits.get("expected", "")).replace(" or ", ", ")
        known = _value_problems().get(params["problem"])
        problem = known.format(**limits) if known else _("the value is not allowed")
    return f"{params['place']}: {problem}" if params["place"] else problem


@cache
def _sentences(_language: str) -> dict[str, str]:
    return {
        "unknown": _("Nothing here has the id “{id}”."),
        "duplicate": _("The id “{id}” is taken."),
        "bad_die": _("A d{sides} has no face {face}."),
        "stat_cap": _("A base stat is from −10 to +10."),
        "equipped_full": _("{name}: all ten equipped slots are taken."),
        "backpack_full": _("{name}: the backpack is full."),
        "weapon_limit": _("{name}: three weapons are already equipped."),
        "absorbed": _("“{item}” is absorbed, and can't be moved or given."),
        "not_equipped": _("“{item}” must be equipped first."),
        "cannot_act": _("{name} can't act now."),
        "dead": _("{name}: the dead can be neither healed nor hurt."),
        "armor_check": _("Armor is never checked."),
        "target_done": _("“{name}” is already finished."),
        "not_dying": _("{name} is not dying."),
        "wrong_stat": _("Stabilizing takes intelligence or wisdom."),
        "not_dead": _("{name} is alive."),
        "has_coin": _("{name} already has a coin."),
        "no_coin": _("{name} has no coin."),
        "in_rounds": _("Rounds have already begun."),
        "not_in_rounds": _("Play is not in rounds."),
        "no_advancement": _("{name} is owed no advancement."),
        "nothing_to_undo": _("There is nothing to undo."),
        "nothing_to_redo": _("There is nothing to redo."),
        "unplayable": _("Another version of the program made this step."),
        "too_large": _(
            "The campaign would be too large to save, so nothing is changed. The limits: size "
            "{megabytes} MB, values {values}."
        ),
        "pile_full": _("Too many items in one pile; the limit is {limit}."),
        "scene_in_play": _("The scene in play can't be removed."),
        "gm_only": _("Only the GM can do that."),
        "item_gone": _("That item has already been taken."),
        "gear_while_down": _("Only the GM can move the gear of a hero who is unconscious or dead."),
        "benched": _("Your hero is on the bench. Ask the GM to bring them back into play."),
        "takes_no_gifts": _("{name} can't take anything now."),
        "gift_while_down": _("{name} is unconscious, and could not reach it."),
        "life_roll_not_due": _("You roll for life once a round, in your own turn."),
        "life_roll_out_of_rounds": _("Each miss brings death a turn closer. Roll only when the GM says so."),
        "nobody_to_use_on": _("There is nobody here to use it on."),
        "coin_has_a_hit": _("You have just hit: spend it on that."),
        "coin_in_mid_roll": _("Finish your roll first, and then add the coin to it."),
        "second_action": _("You have already used this round's action."),
        "acts_stunned": _("“{name}” keeps you from acting."),
        "nothing_to_heal": _("Health is full already, so the healing would be lost."),
        "is_falling": _("{name} is falling. First the d6 for the turns until death."),
        "acts_out_of_turn": _("It is not your turn."),
        "typing_off": _("The GM has switched off typing dice on phones."),
        "not_called": _("No check is awaited from you now."),
        "too_late": _("That took too long to reach the GM's laptop, so nothing was done."),
        "coin_needs_hit": _("The coin adds a d12 only to the damage of your latest roll."),
        "target_gone": _("That is no longer in the scene."),
        "rolls_off": _("The GM has switched off rolls from phones."),
        "no_charges": _("“{item}” has no charges left."),
        "not_alike": _("Only things that are alike go in one stack."),
        "unknown_item": _("Nobody knows yet what it does. Tell the GM how you use it."),
        "too_few": _("There are only {count}."),
        "not_a_count": _("Type a number, or a change: 15, -20, +5 or 35-20."),
        "bad_sum": _("These dice can't come to {total}: their sum is from {low} to {high}."),
        "half_rolled": _("The last roll still lacks its d{sides}."),
        "half_called": _("Some heroes have answered the check, and it is not finished."),
        "half_typed": _("{name}: a roll on the phone is not finished."),
        "too_many_faces": _("There are more faces in the field than heroes who have yet to roll."),
        "roll_ended": _("The GM has already ended that roll."),
        "other_scene": _("It was made in another scene."),
        "unseen": _("Something hidden is in the way."),
        "wrong_targets": _("It can't be aimed at them."),
        "no_target": _("Click a target first."),
        "empty_power": _("Say what it does: in words above, or in the fields."),
        "spare_faces": _("There are more faces than the rows need. Left over: {count}."),
        "one_gift": _("That reads as several things. Type one, or put its name in quotes."),
        "no_loot": _("There is no loot here."),
        "nothing_prepared": _("No scene is prepared there yet."),
        "not_a_picture": _(
            "This can't be read as a picture. PNG, JPEG and WebP will do: save it as one of those, or open "
            "it, copy the picture and paste it here with Ctrl+V."
        ),
        "picture_damaged": _("This picture is damaged or cut short. Save or download it again."),
        "picture_address": _(
            "That is only an address, and the program does not go online. In the browser, choose “Copy "
            "image”, and paste it here with Ctrl+V."
        ),
        "picture_too_large": _(
            "The picture is too large. The limits: {megapixels} megapixels, {megabytes} MB."
        ),
        "notes_too_long": _("These notes hold more than {megabytes} MB of text. Import them in parts."),
        "notes_too_large": _(
            "This file takes more than {megabytes} MB when unpacked. Make its pictures smaller, or copy its "
            "text and paste it here."
        ),
        "notes_to_copy": _(
            "Notes can't be read from a file of this kind, such as an old .doc or a PDF. Open it, copy its "
            "text (Ctrl+A, Ctrl+C) and paste it into this program's window (Ctrl+V)."
        ),
        "notes_damaged": _(
            "This Word file is damaged. If it opens in Word, copy its text and paste it here."
        ),
        "notes_garbled": _("The text of this file is garbled or cut off. Save it again as UTF-8."),
        "notes_empty": _("There is no text in these notes."),
        "too_many_rooms": _("These notes make too many rooms: {count}. A campaign holds {limit}."),
        "no_picture": _("There is no picture in the clipboard. Copy one first."),
        "pictures_need_campaign": _("Pictures are kept with a campaign, and none is open here."),
    }


def explain(refusal: Refusal) -> str:
    params = refusal.params
    match refusal.code:
        case "invalid":
            return explain_value(params)
        case "in_a_room":
            return _("In the room “{room}”: {cause}").format(
                room=params["room"], cause=explain(params["cause"])
            )
        case "unknown" if "entry" in params:
            return _("Entry {entry} is no step that can be taken back.").format(**params)
        case "depends":
            text = _("Entry {entry} would no longer work, so nothing is changed. {cause}")
            return text.format(entry=params["entry"], cause=explain(params["cause"]))
        case "weapon_limit" if params.get("is_a_stack"):
            return _("{name}: only three weapons can be equipped, and each one of a stack counts.").format(
                **params
            )
        case "not_alike" if params.get("has_charges"):
            return _("Things with charges don't stack.")
        case "too_few" if "item" in params:
            return _("{item}: there are only {count}.").format(**params)
        case "misread":
            return str(params["cause"])
        case "bad_expression":
            return explain_dice(params)
        case "not_usable" if params["needs"] == "healing_spell":
            return _("Only a healing spell can be aimed at a hero.")
        case "not_usable" if params["needs"] == "power":
            return _("It has no such effect.")
        case "not_usable":
            return _("Only a consumable that a hero carries can be used.")
    return _sentences(language())[refusal.code].format(**params)
