"""Going on with other players, under a new charter that cites the old match."""
