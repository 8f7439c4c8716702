"""Find the data that a link names, among the files that a visitor has uploaded."""

from collections.abc import Mapping

from app.errors import InputError
from app.kit.own_data import OwnData, shared
from app.kit.params.settings import Values
from app.readers.sheet import Sheet

Uploads = Mapping[str, Sheet]
"""The files that one visitor has sent, by tag."""


class MissingUploadError(InputError):
    """The link names a file that this visitor has not sent."""

    def __init__(self, tag: str) -> None:
        super().__init__(
            "its data file is not in this browser. A link holds no file, so choose the file again "
            "under Your data, or ask for a link that includes the data"
        )
        self.tag = tag


def named_data(values: Values, uploads: Uploads) -> OwnData | None:
    """The upload or the shared points that `values` name, if they name any."""
    if tag := values.get("upload"):
        if tag not in uploads:
            raise MissingUploadError(tag)
        return uploads[tag].choose(values["x_column"], values["t_column"])
    if values.get("own_points"):
        return shared(values["own_points"], values["x_name"], values["t_name"])
    return None
