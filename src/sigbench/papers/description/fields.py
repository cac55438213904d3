"""The kinds of value that the keys of paper.toml and errata.toml take."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from sigbench.measure.records import MOST_KEYS, MOST_SIGNATURES
from sigbench.papers.description.units import unit_name

TEXT_LIMIT = 3000
PLACE_LIMIT = 8
# In place of a number of keys: as many as there are signatures.
EACH = "each"
# Options for code generation and macros. None of them names a file or a program.
FLAG = re.compile(r"-(O|f(?!plugin)|m|D|U|-param=)[A-Za-z0-9_=,+-]*(\.[A-Za-z0-9_=,+-]+)*")


def _file_name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", text):
        raise ValueError(f"'{text}' may have only lower-case letters, digits, '-' and '_'")
    return text


def _identifier(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,59}", text):
        raise ValueError(f"'{text}' must be a letter followed by letters, digits or '_'")
    return text


def _formula(content: Any) -> Any:
    """A number is a formula too, and a long one may be broken over lines."""
    if isinstance(content, int | float) and not isinstance(content, bool):
        return repr(content)
    return " ".join(content.split()) if isinstance(content, str) else content


def _flags(text: str) -> str:
    for flag in text.split():
        if not FLAG.fullmatch(flag):
            raise ValueError(
                f"'{flag}' is no flag that a paper may set; it may have -O, -f, -m, -D, -U and "
                "--param= with plain values, and others go in sigbench.toml"
            )
    return " ".join(text.split())


def _point(content: Any) -> Any:
    if isinstance(content, bool) or not re.fullmatch(r"[A-Za-z0-9^*-]{1,64}", str(content)):
        raise ValueError(f"'{content}' is no whole number, power such as '2^10', or choice")
    return str(content)


def _keys(content: Any) -> int | str:
    if isinstance(content, str) and content.lower() == EACH:
        return EACH
    if type(content) is not int or not 1 <= content <= MOST_KEYS:
        raise ValueError(f'must be a whole number from 1 to {MOST_KEYS}, or "{EACH}"')
    return content


def _citation_key(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_:./+-]{0,119}", text):
        raise ValueError(f"'{text}' is no BibTeX key: one has letters, digits and _ : . / + -")
    return text


def _listed(content: Any) -> Any:
    return [content] if isinstance(content, str | int) else content


def _pattern(text: str) -> str:
    if not all(re.search("[A-Za-z0-9]", part) for part in text.split("|")):
        raise ValueError(f"'{text}' must be part of a CPU's model, or several with '|' between")
    return text


FileName = Annotated[str, AfterValidator(_file_name)]
Identifier = Annotated[str, AfterValidator(_identifier)]
UnitName = Annotated[str, AfterValidator(unit_name)]
Formula = Annotated[str, BeforeValidator(_formula)]
Text = Annotated[str, Field(max_length=TEXT_LIMIT)]
Number = Annotated[int | float, Field(allow_inf_nan=False)]
MessageBytes = Annotated[int, Field(ge=0, strict=True)]
Signatures = Annotated[int, Field(ge=1, le=MOST_SIGNATURES, strict=True)]
Keys = Annotated[int | str, PlainValidator(_keys)]
OneOrMore = BeforeValidator(_listed)
Flags = Annotated[str, Field(max_length=300), AfterValidator(_flags)]
Point = Annotated[str, BeforeValidator(_point)]
CitationKeys = Annotated[tuple[Annotated[str, AfterValidator(_citation_key)], ...], OneOrMore]
Texts = Annotated[tuple[Text, ...], OneOrMore]
MachinePattern = Annotated[str, Field(max_length=200), AfterValidator(_pattern)]
