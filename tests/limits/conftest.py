from player.conftest import built_player, reader

__all__ = ["built_player", "reader"]
