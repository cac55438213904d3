"""The base of every record that is read from a file that users type."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from sigbench.errors import suggestion


class Typed(BaseModel):
    """Refuses an unknown key, and names the nearest known one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _keys_are_known(cls, content: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in content if isinstance(content, dict) else ():
            if key not in known:
                raise ValueError(f"unknown key '{key}'; {suggestion(key, known)}")
        return content
