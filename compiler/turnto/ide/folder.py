from turnto.files.guard import Folder, OutsideError

__all__ = ["Folder", "OutsideError"]
