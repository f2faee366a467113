"""A member's comment for the languages that cannot show its default as code."""

import re

from model import Kind, Member


def default_text(member: Member, unlimited: str) -> str:
    """Empty if it is not worth a sentence."""
    if member.kind in (Kind.STRUCT, Kind.MEMORY) or member.default == "{}":
        return ""
    if member.kind is Kind.CHOICE:
        return member.default.split("::")[-1]
    if member.field.negated:
        return "false"
    names = {"unlimited": f"`{unlimited}`", "~0U": "all", "character_layer": "the character layer"}
    return names.get(member.default, member.default.replace("{", "(").replace("}", ")"))


def comment_of(member: Member) -> str:
    """With the names that C has."""
    text = member.field.negated[1] if member.field.negated else member.comment
    text = text.replace("`jump_held` goes false", "`jump_released` is set")
    return re.sub(r"`Feel::(\w+)`", r"`feel.\1`", text)


def without_cpp_calls(comment: str) -> str:
    """`CharacterDef::scaled` is only in C++."""
    return re.sub(r"; see `scaled` for [^.]*", "", comment)
