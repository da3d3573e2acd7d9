"""Preprocessor instructions: the lines that start with #. They nest on their own, whatever the code between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from indexer.bsl.lexer import tokenize
from indexer.bsl.syntax import Problem
from indexer.bsl.vocabulary import INSTRUCTIONS, by_spelling, in_language_of, pattern_of

_INSTRUCTION = re.compile(r"\n[\t ]*+[^\S\n]*+(#[^\S\n]*+(\w*+)(.*))")
_DELETE = re.compile(rf"#[^\S\n]*+{pattern_of('Delete')}")
_KINDS = by_spelling(INSTRUCTIONS)
_REGION_NAME = re.compile(r"[^\W\d]\w*")
_VISIBLE = re.compile(r".+")
_OPENERS = {"ElsIf": "If", "Else": "If"} | {f"End{kind}": kind for kind in ("If", "Region", "Insert", "Delete")}
# What may follow in a condition, after each kind of token. True stands for "an operand is due".
_CONDITION_STEPS = {
    (True, "Not"): True,
    (True, "("): True,
    (True, "name"): False,
    (False, ")"): False,
    (False, "And"): True,
    (False, "Or"): True,
}


class Instruction(NamedTuple):
    kind: str  # in English; empty for an unknown one
    word: str  # as written
    argument: str  # a region's name, or a condition with its Then; without a comment
    start: int
    end: int  # of its line


class Block(NamedTuple):
    """A region, a condition with its branches, an insertion or a deletion."""

    instructions: list[Instruction]  # the one that opens it, each #ElsIf and #Else, and the one that closes it
    is_closed: bool
    depth: int  # among blocks of its kind


def read_instructions(text: str) -> tuple[list[Block], list[Problem]]:
    """The blocks in the order in which they open, and the instructions' faults. Deleted lines do not count."""
    instructions = list(_instructions(hide_deleted(text)))
    blocks, problems = _nest(instructions)
    for instruction in instructions:
        if message := _fault_of(instruction):
            problems.append(Problem(instruction.start, instruction.end, message))
    return blocks, sorted(problems)


def hide_deleted(text: str) -> str:
    """The text with spaces for the lines between #Delete and #EndDelete. Offsets stay as they are."""
    if not _DELETE.search(text):
        return text
    spans, start = [], None
    for instruction in _instructions(text):
        if instruction.kind == "Delete":
            start = instruction.end
        elif instruction.kind == "EndDelete" and start is not None:
            spans.append((start, instruction.start))
            start = None
    return _blank(text, spans)


def single_branch_texts(text: str) -> list[str]:
    """The text with only the first branch of every #If, and with only the last. Nothing if no #If has two branches."""
    opened_above = Instruction("If", "If", "", 0, 0)  # a piece may start within a first branch
    blocks, _ = _nest([opened_above, *_instructions(text)])
    choices = [block.instructions for block in blocks if block.is_closed and len(block.instructions) > 2]
    if not choices:
        return []
    return [
        _blank(text, sorted((choice[1].end, choice[-1].start) for choice in choices)),
        _blank(text, sorted((choice[0].end, choice[-2].start) for choice in choices)),
    ]


def _instructions(text: str) -> Iterator[Instruction]:
    for match in _INSTRUCTION.finditer(f"\n{text}"):
        word, argument = match[2], match[3].partition("//")[0].strip()
        yield Instruction(_KINDS.get(word.lower(), ""), word, argument, match.start(1) - 1, match.end() - 1)


def _nest(instructions: list[Instruction]) -> tuple[list[Block], list[Problem]]:
    blocks: list[Block] = []
    problems: list[Problem] = []
    open_blocks: dict[str, list[list[Instruction]]] = {kind: [] for kind in _OPENERS.values()}
    for instruction in instructions:
        kind, word, _, start, end = instruction
        if kind in open_blocks:
            open_blocks[kind].append([instruction])
        elif kind and not open_blocks[_OPENERS[kind]]:
            problems.append(Problem(start, end, f"#{word} has no #{in_language_of(word, _OPENERS[kind])} above it"))
        elif kind:
            stack = open_blocks[_OPENERS[kind]]
            previous = stack[-1][-1]
            stack[-1].append(instruction)
            if kind.startswith("End"):
                blocks.append(Block(stack.pop(), True, len(stack)))
            elif previous.kind == "Else":
                problems.append(
                    Problem(start, end, f"#{word} cannot follow #{previous.word}, which is the last branch")
                )
    for kind, stack in open_blocks.items():
        for depth, unclosed in enumerate(stack):
            _, word, _, start, end = unclosed[0]
            problems.append(Problem(start, end, f"#{word} is not closed: add #{in_language_of(word, f'End{kind}')}"))
            blocks.append(Block(unclosed, False, depth))
    return sorted(blocks, key=lambda block: block.instructions[0].start), problems


def _fault_of(instruction: Instruction) -> str | None:
    kind, word, argument, _, _ = instruction
    if not kind:
        known = ", ".join(f"#{in_language_of(word, name)}" for name in ("If", "Region", "Insert", "Delete"))
        return f"Unknown preprocessor instruction #{word[:40]}: the known ones open with {known}"
    if kind == "Region" and not _REGION_NAME.match(argument):
        return f"#{word} needs a name that starts with a letter"
    if kind in ("If", "ElsIf") and not _is_condition(argument):
        return f"#{word} needs a condition and then '{in_language_of(word, 'Then')}' on the same line"
    return None


def _is_condition(argument: str) -> bool:
    kinds = tokenize(argument).kinds[:-1]
    if kinds[-1:] != ["Then"]:
        return False
    is_operand_due, depth = True, 0
    for kind in kinds[:-1]:
        depth += (kind == "(") - (kind == ")")
        if depth < 0 or (is_operand_due, kind) not in _CONDITION_STEPS:
            return False
        is_operand_due = _CONDITION_STEPS[is_operand_due, kind]
    return not is_operand_due and not depth


def _blank(text: str, spans: list[tuple[int, int]]) -> str:
    """The spans are sorted, and one may lie within another."""
    parts: list[str] = []
    done = 0
    for start, end in spans:
        if start >= done:
            parts += text[done:start], _VISIBLE.sub(lambda line: " " * len(line[0]), text[start:end])
            done = end
    return "".join([*parts, text[done:]])
