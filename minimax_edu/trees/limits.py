"""How large a tree may be read."""

MAX_BYTES = 5_000_000
MAX_NODES = 200_000
MAX_LEVELS = 200


def too_many() -> ValueError:
    return ValueError(
        f"The tree has more than {MAX_NODES:,} nodes, which is the limit. "
        "Write a larger one as a game, and use mm.build_tree."
    )


def too_deep() -> ValueError:
    return ValueError(
        f"The tree is more than {MAX_LEVELS} levels deep, which is the limit."
    )


def too_long() -> ValueError:
    return ValueError(
        f"The tree's text is longer than {MAX_BYTES // 10**6} MB, which is the limit."
    )
